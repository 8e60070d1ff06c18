import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { turnsOf } from '../../src/core/episode.ts';
import { PROTOCOL_NAMES } from '../../src/core/settings.ts';
import { SCORED_STATUSES } from '../../src/core/status.ts';
import { declareFunction } from '../../src/core/declare-function.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { noop } from '../../src/models/stand-ins/noop.ts';
import { random } from '../../src/models/stand-ins/random.ts';
import { reference } from '../../src/models/stand-ins/reference.ts';
import { NOISE_KINDS } from '../../src/noise/kinds.ts';
import { loadPack } from '../../src/packs/load.ts';
import { limitTasks } from '../../src/packs/select.ts';
import { playJob } from '../../src/run/job.ts';

// What every environment promises. A new one gets these tests by its line in the registry.

const SEEDS = [0, 41];
const SAMPLE = 6;

/** Replies that mean nothing: noise, well-formed moves with pieces torn out, and calls with wild arguments. */
function garbage(seed) {
  return (seat) => ({
    async reply(request) {
      const names = seat.brief().tools.map(({ name }) => name);
      const { text } = await random(seat).reply(request);
      const noise = fc.string({ unit: 'binary' });
      const torn = fc
        .tuple(fc.nat(text.length), fc.nat(12), noise)
        .map(([at, cut, filler]) => text.slice(0, at) + filler + text.slice(at + cut));
      const keys = seat.brief().tools.flatMap(({ parameters }) => Object.keys(parameters.shape));
      const wild = fc
        .dictionary(fc.constantFrom('other', ...keys), fc.jsonValue())
        .map((args) => JSON.stringify(args));
      const call = fc.record({
        id: fc.uuid(),
        name: fc.oneof(fc.constantFrom(...names), noise),
        arguments: fc.oneof(wild, wild, fc.json(), noise),
      });
      const reply = fc.record({
        text: fc.oneof(torn, torn, noise),
        calls: fc.array(call, { maxLength: request.tools ? 3 : 0 }),
      });
      return fc.sample(reply, { seed: seed * 1000 + seat.log.steps.length, numRuns: 1 })[0];
    },
  });
}

describe.each(MANIFESTS)('$id', async (manifest) => {
  const environment = await manifest.load();
  const packs = await Promise.all(SEEDS.map((seed) => loadPack({ id: manifest.id }, seed)));
  const [{ tasks, protocol: usual }] = packs;
  const sample = limitTasks(tasks, SAMPLE);

  function play(task, agent, { protocol = usual, prefix = undefined, noise = undefined } = {}) {
    const job = { pack: manifest.id, env: manifest.id, environment, task, trial: 0, protocol };
    return playJob(
      job,
      { seed: 0, settings: {}, options: {}, noise },
      { agent, prefix, signal: new AbortController().signal },
    );
  }

  /** The results of those tasks that can be hosted here, which must be most. */
  async function playAll(chosen, agent, options = {}) {
    const results = [];
    for (const task of chosen) results.push((await play(task, agent, options)).result);
    const hosted = results.filter(({ status }) => status !== 'unsupported');
    expect(hosted.length).toBeGreaterThan(chosen.length / 2);
    return hosted;
  }

  test('the built-in pack is as the manifest says, and a function of its seed', async () => {
    expect(manifest.packs[0]).toMatchObject({ id: manifest.id, builtIn: true, tasks: tasks.length });
    expect(tasks.length).toBeGreaterThanOrEqual(24);
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(tasks.length);
    expect(new Set(tasks.map(({ level }) => level))).toEqual(new Set([1, 2, 3]));
    expect(tasks.map(({ id }) => id)).toContain(manifest.demo);
    expect((await loadPack({ id: manifest.id }, SEEDS[0])).tasks).toEqual(tasks);
    expect(packs[1].tasks).not.toEqual(tasks);
  });

  test('tasks survive being saved as JSON', () => {
    expect(JSON.parse(JSON.stringify(tasks)).map((task) => environment.taskSchema.parse(task))).toEqual(
      tasks,
    );
  });

  test('each tool has a schema, and its own brief reads what it writes', () => {
    for (const brief of Object.values(environment.rules(tasks[0]).briefs)) {
      for (const tool of brief.tools) {
        expect(declareFunction(tool).parameters).toMatchObject({ type: 'object' });
        expect(brief.read(tool.write(tool.parameters.parse(tool.sample)), false)).toMatchObject([
          { tool: tool.name },
        ]);
      }
    }
  });

  // The other seed's tasks are all played under noise.
  test('the reference solver scores 1 on every task', async () => {
    const results = await playAll(tasks, reference);
    expect(results.filter(({ score, reason }) => score !== 1 || !reason)).toEqual([]);
    expect(results.filter(({ level, stepCount }) => level === 3 && stepCount < 5)).toEqual([]);
  });

  test.each(PROTOCOL_NAMES.filter((name) => name !== usual))(
    'the reference solver scores 1 under the %s protocol',
    async (protocol) => {
      const results = await playAll(sample, reference, { protocol });
      expect(results.filter(({ score }) => score !== 1)).toEqual([]);
    },
  );

  test('doing nothing scores 0 on every task', async () => {
    const results = await playAll(packs[1].tasks, noop);
    expect(results.filter(({ score, reason }) => score !== 0 || !reason)).toEqual([]);
  });

  test.each(PROTOCOL_NAMES)(
    'random and garbage replies never crash the world under the %s protocol',
    async (protocol) => {
      const results = await playAll(sample.slice(-2), random, { protocol });
      results.push(...(await playAll(sample, garbage(1), { protocol })));
      expect(results.filter(({ status }) => !SCORED_STATUSES.includes(status))).toEqual([]);
    },
  );

  test('under all noise the reference solver scores 1, and doing nothing scores 0', async () => {
    const noise = [...NOISE_KINDS];
    const results = await playAll(packs[1].tasks, reference, { noise });
    for (const protocol of ['tools', 'constrained'])
      results.push(...(await playAll(sample.slice(0, 3), reference, { noise, protocol })));
    expect(results.filter(({ score }) => score !== 1)).toEqual([]);
    expect((await playAll(sample, noop, { noise })).filter(({ score }) => score !== 0)).toEqual([]);
    const wild = [
      ...(await playAll(sample.slice(0, 3), random, { noise })),
      ...(await playAll(sample.slice(0, 3), garbage(3), { noise })),
    ];
    expect(wild.filter(({ status }) => !SCORED_STATUSES.includes(status))).toEqual([]);
  });

  test('a fact that noise withholds is missing from the opening message', async () => {
    const stop = () => ({ reply: () => Promise.reject(new Error('The opening is enough.')) });
    for (const task of sample) {
      const { result, log } = await play(task, stop, { noise: ['underspecified'] });
      const hasGap = /the one I have in mind|我想的那个/.test(log.opening?.say?.text);
      if (result.status !== 'unsupported') expect(hasGap, task.id).toBe(result.noise.length > 0);
    }
  });

  test.runIf(environment.repeatable)(
    'the same seed gives the same episode, and a replay the same turns',
    async () => {
      const silent = () => ({ reply: () => Promise.reject(new Error('A replay asks the agent nothing.')) });
      for (const task of sample) {
        const [first, second] = [await play(task, random), await play(task, random)];
        expect(turnsOf(second.log)).toEqual(turnsOf(first.log));

        const replay = await play(task, silent, { prefix: JSON.parse(JSON.stringify(first.log)) });
        expect(turnsOf(replay.log)).toEqual(turnsOf(first.log));
        expect(replay.result).toEqual(first.result);
      }
    },
  );
});
