import { describe, expect, test } from 'vitest';
import { suitsClass } from '../../src/classroom/assignment.ts';
import { groupBy } from '../../src/core/group-by.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { reference } from '../../src/agents/reference.ts';
import { loadPack } from '../../src/packs/load.ts';
import { limitTasks } from '../../src/packs/select.ts';
import { checkContract, CONTRACT_CHECKS } from '../../src/run/contract.ts';
import { playJob } from '../../src/run/job.ts';
import { jobOf } from '../support/fingerprints.ts';
import { flawsOf } from '../support/reasons.ts';

// The contract check, and what built-in environments promise beyond it. A new one gets these tests by its line in the
// registry.

const SEEDS = [0, 41];
const SAMPLE = 6;
/** One task of each level. */
const FEW = 3;

/** Plays a task. `job` names the environment and the protocol. */
function playTask(job, task, agent, { noise = undefined } = {}) {
  return playJob(
    { ...job, pack: job.env, task, trial: 0 },
    { seed: 0, settings: {}, options: {}, noise },
    { agent, signal: new AbortController().signal },
  );
}

/** The reference solver, shown no text at all. Whatever it still gets right did not come from what it observed. */
const blindfolded = (seat) => {
  const blank = { say: { text: '' }, observations: [{ text: '' }] };
  function* solve(task) {
    const solver = seat.environment.solve(task, blank);
    for (let next = solver.next(); !next.done; next = solver.next(blank)) yield next.value;
  }
  return reference({ ...seat, environment: { ...seat.environment, solve } });
};

/** Whether a solver needs its observations, which one that is told every answer does not. */
async function needsObservations(job, tasks) {
  for (const task of tasks) {
    const { status, score } = (await playTask(job, task, blindfolded)).result;
    if (status !== 'unsupported' && score !== 1) return true;
  }
  return false;
}

describe.each(MANIFESTS)('$id', async (manifest) => {
  const environment = await manifest.load();
  const packs = await Promise.all(SEEDS.map((seed) => loadPack({ id: manifest.id }, seed)));
  const [{ tasks, protocol }] = packs;
  const few = limitTasks(tasks, FEW);
  // fingerprints.test.ts has the reference solver play the other tasks of the first seed. Those that need
  // another shell engine are solved by that engine's tests.
  const unsolved = tasks
    .filter((task) => environment.canHost?.(task, manifest.instant) ?? true)
    .filter((task) => !suitsClass(jobOf(manifest, environment, task)));
  /** The tasks of each check that gets more than a few. */
  const tasksOf = {
    tools: tasks,
    json: tasks,
    noop: tasks,
    reference: [...unsolved, ...limitTasks(packs[1].tasks, FEW)],
    'noisy-reference': limitTasks(packs[1].tasks, SAMPLE),
  };

  const job = { env: manifest.id, environment, protocol };

  test('the built-in pack is as the manifest says, and a function of its seed', async () => {
    expect(manifest.packs[0]).toMatchObject({ id: manifest.id, builtIn: true, tasks: tasks.length });
    expect(tasks.length).toBeGreaterThanOrEqual(24);
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(tasks.length);
    expect(new Set(tasks.map(({ level }) => level))).toEqual(new Set([1, 2, 3]));
    expect(tasks.map(({ id }) => id)).toContain(manifest.demo);
    expect((await loadPack({ id: manifest.id }, SEEDS[0])).tasks).toEqual(tasks);
    expect(tasks.filter((task) => environment.canSolve?.(task) === false)).toEqual([]);
    expect(packs[1].tasks).not.toEqual(tasks);
  });

  // The reference agent hands a solver only what `forSolver` gives. So the tests below play without the answer key.
  test('the reference solver is told only a part of each task, and depends on what it observes', async () => {
    for (const task of packs.flatMap((pack) => pack.tasks)) {
      const told = environment.forSolver?.(task) ?? task;
      expect(Object.keys(told).length, task.id).toBeLessThan(Object.keys(task).length);
    }
    expect(await needsObservations(job, tasks)).toBe(true);
  });

  const checks = CONTRACT_CHECKS.filter(({ id }) => id !== 'repeatable' || environment.repeatable);
  test.each(checks.map(({ name, id }) => [name, id]))(
    '%s',
    async (_name, id) => {
      const chosen = tasksOf[id] ?? few;
      expect(chosen.filter((task) => environment.canSolve?.(task) === false)).toEqual([]);
      const played = [];
      const onEpisode = ({ result }, player) => played.push({ ...result, player });
      const results = await checkContract({ ...job, tasks: chosen }, { only: [id], onEpisode });
      expect(results.flatMap(({ problems }) => problems)).toEqual([]);
      expect(results).toMatchObject([{ id, status: 'held' }]);

      // Garbage is left out, because a reason may quote what was wrong with it.
      const failures = played.filter(({ player }) => player !== 'garbage');
      expect(failures.flatMap(flawsOf)).toEqual([]);
      if (id === 'noop') expect(played.filter(({ score, gaveUp }) => score === 0 && !gaveUp)).toEqual([]);

      const hosted = (episodes) => episodes.filter(({ status }) => status !== 'unsupported');
      for (const [round, episodes] of groupBy(played, ({ player, protocol }) => `${player} ${protocol}`))
        expect(hosted(episodes).length, round).toBeGreaterThan(episodes.length / 2);
      if (id === 'reference')
        expect(hosted(played).filter(({ level, stepCount }) => level === 3 && stepCount < 5)).toEqual([]);
    },
    // One check plays under all four protocols.
    480_000,
  );

  test('the opening message changes if, and only if, noise withholds a fact', async () => {
    const stop = () => ({ reply: () => Promise.reject(new Error('The opening is enough.')) });
    for (const task of limitTasks(tasks, SAMPLE)) {
      const { result, log } = await playTask(job, task, stop, { noise: ['underspecified'] });
      const hasGap = log.opening?.say?.text !== (await playTask(job, task, stop)).log.opening?.say?.text;
      if (result.status !== 'unsupported') expect(hasGap, task.id).toBe(result.noise.length > 0);
    }
  });
});

describe('a solver that peeks is caught', async () => {
  const db = await MANIFESTS.find(({ id }) => id === 'db').load();
  const questions = (await loadPack({ id: 'db' }, 0)).tasks.filter(({ check }) => check.kind === 'answer');
  const [question] = questions;
  const commit = (answers) => ({ thought: '', calls: [{ tool: 'commit_final_answer', args: { answers } }] });
  const jobWith = (changes) => ({ env: 'db', environment: { ...db, ...changes }, protocol: 'text' });

  function* readsKey({ check }) {
    yield commit(check?.answers ?? []);
  }
  function* readsScene(_task, { scene }) {
    yield commit(scene ? question.check.answers : []);
  }

  test.each(Object.entries({ readsKey, readsScene }))(
    '%s scores only if nothing is withheld',
    async (_name, solve) => {
      for (const noise of [undefined, ['flaky', 'noisy-request']]) {
        const scoreWith = async (changes) =>
          (await playTask(jobWith(changes), question, reference, { noise })).result.score;
        expect(await scoreWith({ solve, forSolver: undefined })).toBe(1);
        expect(await scoreWith({ solve })).toBe(0);
      }
    },
  );

  test('an environment that passes the answer key on has a solver that needs no observations', async () => {
    const leaky = jobWith({ solve: readsKey, forSolver: ({ check }) => ({ check }) });
    expect(await needsObservations(leaky, questions.slice(0, SAMPLE))).toBe(false);
  });
});
