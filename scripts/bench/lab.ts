import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import type { Episode, Step } from '../../src/core/episode.ts';
import { Random } from '../../src/core/random.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { writeRunFile } from '../../src/store/run-file.ts';
import type { Run } from '../../src/store/run.ts';
import { href } from '../../src/ui/routes.ts';
import { median, WATCH_LONG_TASKS, type BenchContext, type Figure } from './bench.ts';

const EPISODES = 10_000;
const STEPS = 7000;
export const TIMES = 5;
const SCROLLS = 200;
const PATIENCE = { timeout: 300_000 };

export const RECORDED = JSON.parse(
  readFileSync(new URL('../../fixtures/recordings/db-failure.json', import.meta.url), 'utf8'),
) as { run: Run; episode: Episode };

/** Runs in the page. `paintOf` resolves with the time at which something that matches a selector was first painted. */
export const WATCH = `${WATCH_LONG_TASKS}
  globalThis.paintOf = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true, attributes: true });
  });`;

export async function store(page: Page, url: string, id: string, episodes: Episode[]): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-bench-'));
  const file = path.join(folder, `${id}.jsonl`);
  writeFileSync(file, writeRunFile({ ...RECORDED.run, id, planned: episodes.length }, episodes).join(''));
  await page.goto(url + href.runs);
  await page.locator('label', { hasText: 'Import run files' }).locator('input').setInputFiles(file);
  await page.locator(`a[href="${href.run(id)}"]`).waitFor(PATIENCE);
  rmSync(folder, { recursive: true });
}

/** A hundred tasks of each environment, played again and again, with passes, failures and partial scores. */
function manyEpisodes(): Episode[] {
  const random = new Random('bench');
  return Array.from({ length: EPISODES }, (_, index) => {
    const { id } = MANIFESTS[index % MANIFESTS.length] ?? { id: 'db' };
    const round = Math.floor(index / MANIFESTS.length);
    const place = { pack: id, env: id, task: `${round % 100}`, trial: Math.floor(round / 100) };
    return {
      ...RECORDED.episode,
      result: { ...RECORDED.episode.result, ...place, score: random.pick([0, 0.5, 1]) },
    };
  });
}

async function timeReport(page: Page, url: string): Promise<number> {
  await page.goto(url + href.newRun);
  await page.reload();
  await page.getByRole('heading', { name: 'New run' }).waitFor();
  return page.evaluate<number>(`(async () => {
    const [painted, start] = [paintOf('[aria-label=Episodes] li'), performance.now()];
    location.hash = ${JSON.stringify(href.run('many'))};
    return (await painted) - start;
  })()`);
}

async function longestWhileScrolling(page: Page, url: string): Promise<number> {
  const { result, log } = RECORDED.episode;
  const steps = Array.from(
    { length: STEPS },
    (_, index) => log.steps[index % (log.steps.length - 1)] as Step,
  );
  await store(page, url, 'long', [{ result: { ...result, stepCount: STEPS }, log: { ...log, steps } }]);
  await page.goto(url + href.episode('long', result));
  await page.getByRole('heading', { name: `Step ${STEPS}` }).waitFor();
  await page.getByRole('log', { name: 'Steps' }).hover();
  await page.waitForTimeout(1000);
  await page.evaluate('longTasks.length = 0');
  // This scrolls by mouse wheel, and after every tenth turn jumps as if the scroll bar had been dragged.
  for (let turn = 1; turn <= SCROLLS; turn++) await page.mouse.wheel(0, turn % 10 === 0 ? -50_000 : -400);
  await page.waitForTimeout(500);
  return page.evaluate<number>('Math.max(0, ...longTasks)');
}

async function timeFork(page: Page, url: string): Promise<number> {
  await page.goto(url + href.episode('one', RECORDED.episode.result));
  await page.reload();
  await page
    .getByRole('button', { name: /^Fork at step/ })
    .last()
    .click();
  await page.getByText('Edit the prompt').waitFor();
  // A person needs at least this long to fill in the form.
  await page.waitForTimeout(1000);
  return page.evaluate<number>(`(async () => {
    const [painted, start] = [paintOf('[aria-label="Your move"]'), performance.now()];
    document.querySelector('dialog form').requestSubmit();
    return (await painted) - start;
  })()`);
}

async function medianOf(measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < TIMES) times.push(await measure());
  return median(times);
}

/** Measures reports, transcripts and forks, on runs that are made from a recording and imported. */
export async function* lab({ url, browser }: BenchContext): AsyncGenerator<Figure> {
  const page = await browser.newPage();
  await page.addInitScript(WATCH);
  await store(page, url, 'one', [RECORDED.episode]);
  const fork = await medianOf(() => timeFork(page, url));
  yield {
    name: `a fork in the database world, until the move can be made, median of ${TIMES}`,
    value: fork,
    unit: 'ms',
    budget: 200,
  };
  const longest = await longestWhileScrolling(page, url);
  yield {
    name: `the longest task while scrolling ${STEPS} steps (0: none of 50 ms)`,
    value: longest,
    unit: 'ms',
    budget: 100,
  };
  await store(page, url, 'many', manyEpisodes());
  const report = await medianOf(() => timeReport(page, url));
  yield {
    name: `opening a report on ${EPISODES} episodes, median of ${TIMES}`,
    value: report,
    unit: 'ms',
    budget: 1000,
  };
  await page.close();
}
