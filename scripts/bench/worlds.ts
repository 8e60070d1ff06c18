import type { Manifest } from '../../src/core/manifest.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { median, type BenchContext, type Figure } from './bench.ts';

const RUNS = 3;
const STEP_MS = 2;
const READY_MS = 1000;
/** The worlds that get a larger start-up budget, because they have more data to load. */
const SLOWER_READY_MS: Record<string, number> = { kg: 2000 };

interface Timings {
  ready: number;
  steps: number[];
}

/** Runs in the page. It times the form's submission to a world's first turn, and each action's trip to the worker and back. */
const STOPWATCH = `
  const timings = (globalThis.timings = { steps: [] });
  let submitted;
  addEventListener('submit', () => (submitted = performance.now()), true);
  globalThis.Worker = class extends Worker {
    #sent = new Map();
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        const { method, at } = this.#sent.get(data?.id) ?? {};
        if (method === 'start') timings.ready ??= performance.now() - submitted;
        if (method === 'act') timings.steps.push(performance.now() - at);
      });
    }
    postMessage(message, ...rest) {
      this.#sent.set(message?.id, { method: message?.path?.[0], at: performance.now() });
      super.postMessage(message, ...rest);
    }
  };`;

export async function timePack({ id, packs }: Manifest, { url, browser }: BenchContext): Promise<Timings> {
  const page = await browser.newPage();
  await page.addInitScript(STOPWATCH);
  await page.goto(`${url}#/new`);
  await page.getByRole('button', { name: 'Reference solver' }).click();
  await page.locator('.packs input:checked').click();
  await page.getByRole('checkbox', { name: new RegExp(`^${id} `) }).check();
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.locator('.pack', { hasText: `n = ${packs[0]?.tasks}` }).waitFor({ timeout: 120_000 });
  const timings = await page.evaluate<Timings>('timings');
  await page.close();
  return timings;
}

/** The reference solver on each built-in pack whose world runs in a worker, each time in an empty profile. */
export async function* worlds(context: BenchContext): AsyncGenerator<Figure> {
  for (const manifest of MANIFESTS.filter(({ parts }) => !parts.pageWorld)) {
    const runs: Timings[] = [];
    while (runs.length < RUNS) runs.push(await timePack(manifest, context));
    const { id } = manifest;
    const steps = runs.flatMap((run) => run.steps);
    yield {
      name: `${id}, from Start to the first turn, median of ${RUNS}`,
      value: median(runs.map(({ ready }) => ready)),
      unit: 'ms',
      budget: SLOWER_READY_MS[id] ?? READY_MS,
    };
    yield {
      name: `${id}, a step, median of ${steps.length}`,
      value: median(steps),
      unit: 'ms',
      // A database step is whatever SQL the agent wrote, so it has no budget.
      budget: id === 'db' ? undefined : STEP_MS,
    };
  }
}
