import type { Page } from 'playwright-core';
import { HARD_PACKS } from '../../src/packs/catalogue.ts';
import { median, SETTLE_MS, type BenchContext, type Figure } from './bench.ts';

const RUNS = 3;
const READY_MS = 2000;

/** Starts a run for a person, and waits until its first task asks for a move. */
async function timeStart(page: Page, url: string, pack: string): Promise<number> {
  await page.goto(`${url}#/new`);
  await page.getByRole('button', { name: 'You', exact: true }).click();
  await page.locator('.packs input:checked').click();
  await page.getByRole('checkbox', { name: new RegExp(`^${pack} `) }).check();
  if (pack === 'os-hard') await page.getByLabel(/engine/i).selectOption('lite');
  await page.waitForTimeout(SETTLE_MS);
  const started = performance.now();
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page
    .getByText(/your turn/i)
    .first()
    .waitFor();
  return performance.now() - started;
}

/** From Start until a hard task is ready, in an empty profile. That includes generating the whole pack. */
export async function* hard({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  for (const { id } of HARD_PACKS) {
    const times: number[] = [];
    while (times.length < RUNS) {
      const page = await browser.newPage();
      times.push(await timeStart(page, url, id));
      await page.close();
    }
    yield {
      name: `${id}, from Start to the first turn, median of ${RUNS}`,
      value: median(times),
      unit: 'ms',
      budget: READY_MS,
    };
  }
}
