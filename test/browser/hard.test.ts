import { describe, expect, test } from 'vitest';
import { noop } from '../../src/agents/noop.ts';
import { random } from '../../src/agents/random.ts';
import { reference } from '../../src/agents/reference.ts';
import { HARD_LEVELS } from '../../src/envs/kit/hard.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { loadPack } from '../../src/packs/load.ts';
import { playJob } from '../../src/run/job.ts';
import { planRun } from '../../src/run/plan.ts';
import { configSchema } from '../../src/store/run.ts';
import { flawsOf } from '../support/reasons.ts';

// What every hard pack promises. Two tasks of different kinds are played. With VITE_HARD_SEED, every task of that seed is.

const WHOLE = import.meta.env.VITE_HARD_SEED;
const SEED = Number(WHOLE ?? 7);
const TIMEOUT = WHOLE ? 1_800_000 : 240_000;

const PACKS = MANIFESTS.flatMap((manifest) =>
  manifest.packs.filter(({ hard }) => hard).map((pack) => ({ ...pack, manifest })),
);

describe.each(PACKS)('$id', ({ id, protocol, tasks: count, manifest }) => {
  let loading;
  const load = () =>
    (loading ??= Promise.all([manifest.load(), loadPack({ id }, SEED)]).then(([environment, { tasks }]) => {
      const sample = tasks.slice(0, 2);
      const play = async (task, agent, settings = {}) => {
        const job = { pack: id, env: manifest.id, environment, task, trial: 0, protocol };
        const config = { seed: SEED, settings, options: manifest.instant ?? {} };
        return (await playJob(job, config, { agent, signal: new AbortController().signal })).result;
      };
      return { environment, tasks, played: WHOLE ? tasks : sample, play };
    }));

  test('has 24 tasks or more, whose mechanisms the seed draws', async () => {
    const { environment, tasks } = await load();
    expect(new Set(tasks.map((task) => task.id)).size).toBe(count);
    expect(count).toBeGreaterThanOrEqual(24);
    for (const { level, mechanisms } of HARD_LEVELS) {
      const drawn = tasks.filter((task) => task.level === level).map((task) => task.mechanisms.toSorted());
      expect(new Set(drawn.map((names) => new Set(names).size))).toEqual(new Set([mechanisms]));
      expect(new Set(drawn.map(String)).size).toBeGreaterThan(drawn.length / 2);
    }
    expect(JSON.stringify(tasks)).not.toMatch(/\b(?:undefined|NaN)\b|\[object /);
    const last = tasks.at(-1);
    expect(environment.taskSchema.parse(last)).toEqual(last);
    const alone = async (seed) => (await loadPack({ id }, seed, [last.id])).tasks;
    expect(await alone(SEED)).toEqual([last]);
    expect(await alone(SEED + 1)).not.toEqual([last]);
  });

  test(
    'the reference scores 1 without the key, in half of the steps allowed, and doing nothing or anything scores 0',
    async () => {
      const { environment, played, play } = await load();
      for (const task of played) {
        expect(Object.keys(environment.forSolver(task)).length).toBeLessThan(Object.keys(task).length);
        const solved = await play(task, reference);
        expect(solved, `${task.id}: ${solved.reason}`).toMatchObject({ status: 'completed', score: 1 });
        expect(solved.stepCount, task.id).toBeLessThanOrEqual(environment.rules(task).maxSteps / 2);
        const idle = await play(task, noop);
        expect(idle.score, task.id).toBe(0);
        expect(flawsOf(idle)).toEqual([]);
        const lucky = await play(task, random, { maxSteps: 3 });
        expect(lucky.score, `${task.id}: ${lucky.reason}`).toBe(0);
      }
    },
    TIMEOUT,
  );

  test(
    'leaving out the handling of any one mechanism fails the task',
    async () => {
      const { environment, played, play } = await load();
      for (const task of WHOLE ? played : played.slice(0, 1)) {
        for (const mechanism of task.mechanisms) {
          const result = await play(await environment.overlook(task, mechanism), reference);
          expect(result, `${task.id} without ${mechanism}`).toMatchObject({ status: 'completed', score: 0 });
          expect(flawsOf(result)).toEqual([]);
        }
      }
    },
    TIMEOUT,
  );
});

test('the pack hard takes equally from each hard pack and level, also under a limit', async () => {
  const jobs = await planRun(
    configSchema.parse({ model: { spec: 'noop' }, packs: [{ id: 'hard' }], limit: 6 }),
  );
  expect(jobs.map(({ env }) => env)).toEqual(PACKS.map(({ manifest }) => manifest.id));
  expect(jobs.map(({ task }) => task.level).sort()).toEqual([4, 4, 5, 5, 6, 6]);
});
