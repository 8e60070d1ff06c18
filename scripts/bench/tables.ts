import type { Page } from 'playwright-core';
import { Random } from '../../src/core/random.ts';
import { writeRunFile } from '../../src/store/run-file.ts';
import { href } from '../../src/ui/routes.ts';
import { median, type BenchContext, type Figure } from './bench.ts';
import { RECORDED, TIMES, WATCH } from './lab.ts';

const [COMPARED, TASKS, LISTED, LISTED_TASKS] = [10, 200, 300, 20];
const PATIENCE = { timeout: 300_000 };

/** Imports runs of the graph's tasks, whose scores are fractions. */
async function storeRuns(page: Page, url: string, ids: string[], tasks: number): Promise<void> {
  const random = new Random('tables');
  const files = ids.map((id) => {
    const episodes = Array.from({ length: tasks }, (_, task) => ({
      result: {
        ...RECORDED.episode.result,
        ...{ pack: 'kg', env: 'kg', task: `${task}`, score: random.next(), ms: 1000 * random.next() },
      },
      log: { steps: [] },
    }));
    const config = { ...RECORDED.run.config, packs: [{ id: 'kg' }], model: { spec: `openai:${id}` } };
    const text = writeRunFile({ ...RECORDED.run, id, config, planned: tasks }, episodes).join('');
    return { name: `${id}.jsonl`, mimeType: 'text/plain', buffer: Buffer.from(text) };
  });
  await page.goto(url + href.runs);
  await page.locator('label', { hasText: 'Import run files' }).locator('input').setInputFiles(files);
  await page.locator(`a[href="${href.run(ids.at(-1) ?? '')}"]`).waitFor(PATIENCE);
}

interface Opening {
  what: string;
  address: string;
  /** A selector for what is drawn last. */
  last: string;
  budget?: number;
}

/** From a change of address until the last of it is painted, on a page that was just loaded. */
export async function* timeOpening(
  page: Page,
  url: string,
  { what, address, last, budget = 1000 }: Opening,
): AsyncGenerator<Figure> {
  const openings: [number, number][] = [];
  while (openings.length < TIMES) {
    await page.goto(url + href.newRun);
    await page.reload();
    await page.getByRole('heading', { name: 'New run' }).waitFor();
    await page.waitForTimeout(500);
    openings.push(
      await page.evaluate<[number, number]>(`(async () => {
        const [painted, start] = [paintOf(${JSON.stringify(last)}), performance.now()];
        longTasks.length = 0;
        location.hash = ${JSON.stringify(address)};
        const time = (await painted) - start;
        await new Promise((resolve) => setTimeout(resolve, 1000));
        return [time, Math.max(0, ...longTasks)];
      })()`),
    );
  }
  const [times, longest] = [openings.map(([time]) => time), openings.map(([, task]) => task)];
  yield { name: `opening ${what}, median of ${TIMES}`, value: median(times), unit: 'ms', budget };
  yield {
    name: `its longest task in all ${TIMES} (0: none of 50 ms)`,
    value: Math.max(...longest),
    unit: 'ms',
    budget: 100,
  };
}

export async function* tables({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const page = await browser.newPage();
  await page.addInitScript(WATCH);
  const ids = Array.from({ length: LISTED }, (_, index) => `model-${index}`);
  const [compared, last] = [ids.slice(0, COMPARED), `[aria-label=Results] tbody tr:nth-child(${COMPARED})`];
  await storeRuns(page, url, compared, TASKS);
  yield* timeOpening(page, url, {
    what: `the table of ${COMPARED} runs of ${TASKS} graded tasks`,
    address: href.compare(compared),
    last,
  });
  yield* timeOpening(page, url, { what: 'the leaderboard of the same', address: href.leaderboard, last });
  await storeRuns(page, url, ids.slice(COMPARED), LISTED_TASKS);
  const whole = `main ul:has(> li:first-child strong) > li:nth-child(${LISTED})`;
  yield* timeOpening(page, url, { what: `a list of ${LISTED} runs`, address: href.runs, last: whole });
  await page.close();
}
