import { findPack } from '../../src/packs/catalogue.ts';
import { folderSource } from '../data-folders.ts';
import { median, type BenchContext, type Figure } from './bench.ts';

const RUNS = 3;
const PACK = findPack('agentbench/db');

/** From pressing Start to the final score, as a person would run it: one episode at a time, each step saved. */
export async function* officialDb({ url, browser, data }: BenchContext): AsyncGenerator<Figure> {
  const source = await folderSource(data);
  const files = await Promise.all(
    (PACK.files ?? []).map(async (file) => ({
      name: 'tasks.jsonl',
      mimeType: 'text/plain',
      buffer: Buffer.from(await source.read(file)),
    })),
  );
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(`${url}#/new`);
    await page.getByRole('button', { name: 'Reference solver' }).click();
    await page.locator('label', { hasText: 'Choose files' }).locator('input').setInputFiles(files);
    await page.getByText('stored here').waitFor();
    const started = performance.now();
    await page.getByRole('button', { name: 'Start the run' }).click();
    await page.waitForFunction(
      (tasks) => document.querySelector('.pack')?.textContent.includes(`n = ${tasks}`),
      PACK.tasks,
      { polling: 20, timeout: 120_000 },
    );
    times.push((performance.now() - started) / 1000);
    await page.close();
  }
  yield {
    name: `${PACK.tasks} official tasks with the reference solver, median of ${RUNS}`,
    value: median(times),
    unit: 's',
    budget: 10,
  };
}
