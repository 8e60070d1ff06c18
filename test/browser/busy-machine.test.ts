import { expect, onTestFinished, test } from 'vitest';
import { CodeRunner } from '../../src/engines/code/code-runner.ts';
import { chooseEngine, openShell } from '../../src/engines/shell/open.ts';
import { environment as db } from '../../src/envs/db/environment.ts';
import { generate } from '../../src/envs/db/generator/generate.ts';
import { environment } from '../../src/envs/os/environment.ts';
import { playJob } from '../../src/run/job.ts';
import { worldMemory } from '../../src/run/memory.ts';
import { Runner } from '../../src/run/runner.ts';
import { configSchema, newRun } from '../../src/store/run.ts';
import { calling, replying } from '../support/play.ts';

/** Leaves each other thread about an eighth of a core. */
function occupyCores() {
  const hogs = Array.from(
    { length: 8 * navigator.hardwareConcurrency },
    () => new Worker('data:text/javascript,for (;;);'),
  );
  onTestFinished(() => hogs.forEach((hog) => hog.terminate()));
}

/** Doubles the amount until the work takes a while, and gives it with a limit that it keeps to with room to spare. */
async function calibrate(work, amount, least = 0.5) {
  for (await work(amount, 60); ; amount *= 2) {
    const start = performance.now();
    await work(amount, 60);
    const seconds = (performance.now() - start) / 1000;
    // A command's first second counts in full.
    if (seconds > least) return [amount, 1 + 4 * seconds];
  }
}

/** Joins tables of two rows into `amount` rows. A statement's limit is always 5 s. */
async function join(amount) {
  const tables = Array.from(
    { length: Math.log2(amount) },
    (_, index) => `(SELECT 1 n UNION ALL SELECT 2) t${index}`,
  );
  const query = `SELECT SUM(t0.n) > 0 FROM ${tables.join(', ')}`;
  const agent = replying(
    calling(['execute_sql', { query }]),
    calling(['commit_final_answer', { answers: [] }]),
  );
  const job = { pack: 'db', env: 'db', environment: db, task: generate(0)[0], trial: 0, protocol: 'tools' };
  const config = { seed: 0, settings: {}, options: {} };
  const { log } = await playJob(job, config, { agent, signal: new AbortController().signal });
  return log.steps[0].turn.observations[0].text;
}

test('work that keeps to its time on a quiet machine is not stopped on a busy one', async () => {
  const runner = new CodeRunner();
  const { shell, close } = await openShell(await chooseEngine({ engine: 'lite' }));
  onTestFinished(() => (runner.close(), close()));
  await shell.reset();
  const works = [
    async (amount, seconds) => {
      const code = `(() => { let sum = 0; for (let i = 0; i < ${amount}e3; i++) sum = (sum + i) % 7; return sum; })()`;
      return (await runner.run({ language: 'javascript', code, files: new Map(), timeoutMs: seconds * 1000 }))
        .status;
    },
    async (amount, seconds) =>
      (await shell.type(`bash -c 'for ((i = 0; i < ${amount}; i++)); do :; done'`, seconds)).ending,
    join,
  ];
  const sized = [
    await calibrate(works[0], 1000),
    await calibrate(works[1], 1000),
    await calibrate(join, 2 ** 21, 0.7),
  ];
  occupyCores();
  expect(await Promise.all(works.map((work, index) => work(...sized[index])))).toEqual([
    'ok',
    'done',
    '[(1,)]',
  ]);
});

test('a run plays only as many shells at once as there is memory for', async () => {
  expect(await environment.megabytes({}, { image: 'elsewhere/' })).toBe(300);
  let release;
  const others = worldMemory.spend(
    worldMemory.total - 250,
    () => new Promise((resolve) => (release = resolve)),
  );
  const config = {
    model: { spec: 'reference' },
    packs: [{ id: 'os' }],
    limit: 4,
    concurrency: 64,
    options: { engine: 'lite' },
  };
  const runner = new Runner(newRun(configSchema.parse(config)));
  let most = 0;
  runner.onChange = () => (most = Math.max(most, runner.live.size));
  await runner.start();
  release();
  await others;
  expect([runner.phase, runner.results.size]).toEqual(['finished', 4]);
  expect(most).toBeLessThanOrEqual(2);
});
