import type { Page } from 'playwright-core';
import { findPack } from '../../src/packs/catalogue.ts';
import { href } from '../../src/ui/routes.ts';
import { median, type BenchContext, type Figure } from './bench.ts';

const [TRIALS, TIMES] = [20, 3];
const EPISODES = findPack('db').tasks * TRIALS;
const PATIENCE = { polling: 50, timeout: 300_000 };

const untilVerified = (page: Page): Promise<unknown> =>
  page.waitForFunction(
    (text) => document.querySelector('[aria-label=Verification]')?.textContent.includes(text),
    `${EPISODES} episodes verified`,
    PATIENCE,
  );

/** Plays a run with the reference solver, and opens a copy of it that came in as a file. */
async function openImportedRun(page: Page, url: string): Promise<void> {
  await page.goto(url + href.newRun);
  await page.getByRole('button', { name: 'Reference solver' }).click();
  await page.getByLabel('Trials').fill(String(TRIALS));
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByRole('button', { name: 'Regrade', disabled: false }).waitFor(PATIENCE);
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  const file = await (await saved).path();
  await page.goto(url + href.runs);
  await page.locator('label', { hasText: 'Import run files' }).locator('input').setInputFiles(file);
  await page.getByRole('listitem').filter({ hasText: 'imported' }).getByRole('link').click(PATIENCE);
  await untilVerified(page);
}

async function timeVerifying(page: Page): Promise<number> {
  await page.reload();
  await untilVerified(page);
  const started = performance.now();
  await page.getByRole('button', { name: 'Verify again' }).click();
  await untilVerified(page);
  return (performance.now() - started) / 1000;
}

/** From pressing Verify on a page that was just loaded, with no worker started and no task generated, to the counts. */
export async function* verify({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const page = await browser.newPage();
  await openImportedRun(page, url);
  const times: number[] = [];
  while (times.length < TIMES) times.push(await timeVerifying(page));
  await page.close();
  yield {
    name: `verifying ${EPISODES} database episodes, median of ${TIMES}`,
    value: EPISODES / median(times),
    unit: 'episodes a second',
    least: 100,
  };
}
