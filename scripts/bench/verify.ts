import type { Page } from 'playwright-core';
import { findPack } from '../../src/packs/catalogue.ts';
import { href } from '../../src/ui/routes.ts';
import { median, type BenchContext, type Figure } from './bench.ts';

const [TRIALS, TIMES] = [20, 3];
const EPISODES = findPack('db').tasks * TRIALS;
const PATIENCE = { polling: 20, timeout: 300_000 };

async function timeVerifying(page: Page): Promise<number> {
  await page.reload();
  const panel = page.getByRole('region', { name: 'Verification' });
  await panel.waitFor();
  // The page first reads the logs for its findings.
  await page.waitForTimeout(2000);
  const started = performance.now();
  await panel.getByRole('button', { name: /^Verify/ }).click();
  await page.waitForFunction(
    (text) => document.querySelector('[aria-label=Verification]')?.textContent.includes(text),
    `${EPISODES} episodes verified`,
    PATIENCE,
  );
  return (performance.now() - started) / 1000;
}

/** From pressing Verify on a page that was just loaded, with no worker started and no task generated, to the counts. */
export async function* verify({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const page = await browser.newPage();
  await page.goto(url + href.newRun);
  await page.getByRole('button', { name: 'Reference solver' }).click();
  await page.getByLabel('Trials').fill(String(TRIALS));
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.getByRole('button', { name: 'Verify by replay', disabled: false }).waitFor(PATIENCE);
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
