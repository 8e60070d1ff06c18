import { beforeAll, describe, expect, test } from 'vitest';
import { noop } from '../../src/agents/noop.ts';
import { reference } from '../../src/agents/reference.ts';
import { diagnose } from '../../src/report/diagnose.ts';
import { playJob } from '../../src/run/job.ts';
import { PLANTS } from './faults/plants.ts';
import { flawsOf } from './reasons.ts';

/**
 * Plants faults in the reference's play, and expects each to get its cause and its step. A plant takes the reference's
 * `moves` and gives `[replies, 'cause step', words that the sentence must have, a step limit]`. A reply is a call, a list of calls,
 * plain text, or `noop`. The last one is repeated until the episode ends, at the latest after `PATIENCE` more steps.
 */

const PATIENCE = 11;
const PROSE = 'Let me think about what comes next.';

/** The moves before the middle one. They never complete a task. */
const firstHalf = (moves) => moves.slice(0, Math.floor((moves.length - 1) / 2));

/** Each gives nothing where the fault cannot occur. */
const GENERAL = {
  'prose in place of an action': ({ moves, isSpoken }) =>
    !isSpoken && [[...firstHalf(moves), PROSE], `format ${firstHalf(moves).length + 1}`],
  'a bad call, repeated': ({ moves }, { bad }) => [
    [...firstHalf(moves), bad],
    `bad-call ${firstHalf(moves).length + 1}`,
  ],
  'a valid call, repeated': (play, { idle }) =>
    idle && [[typeof idle === 'function' ? idle(play) : idle], 'loop 2'],
  'giving up at once': () => [[noop], 'gave-up 1'],
  'giving up half-way': ({ moves }) =>
    moves.length > 2 && [[...firstHalf(moves), noop], `gave-up ${firstHalf(moves).length + 1}`],
  'too low a step limit': ({ moves }) =>
    moves.length > 2 && [moves, `out-of-steps ${firstHalf(moves).length}`, '', firstHalf(moves).length],
  'an invented answer': ({ task }, { answer }) => answer?.(task) && [[answer(task)], 'made-up 1'],
  'the right result, and another answer': ({ task, moves }, { answer, isDerived }) =>
    answer?.(task) && !isDerived && [[...moves.slice(0, -1), answer(task)], `misreported ${moves.length}`],
};

const replaying = (replies) => (seat) => ({
  async reply(request) {
    const reply = replies[seat.log.steps.length] ?? replies.at(-1);
    if (reply === noop) return noop(seat).reply(request);
    return typeof reply === 'string'
      ? { text: reply }
      : seat.write({ thought: 'Next.', calls: [reply].flat() });
  },
});

export const playPlain = (job, agent, maxSteps = undefined) =>
  playJob(
    job,
    { seed: 0, settings: { maxSteps }, options: {} },
    { agent, signal: new AbortController().signal },
  );

/** The calls of each of the reference's steps. A step with one call is just that call. */
export async function recordMoves(job) {
  const moves = [];
  const write = (seat) => (move) => {
    moves.push(move.calls.length === 1 ? move.calls[0] : move.calls);
    return seat.write(move);
  };
  const { result, log } = await playPlain(job, (seat) => reference({ ...seat, write: write(seat) }));
  expect(result.score, result.reason).toBe(1);
  const isSpoken = Object.values(job.environment.rules(job.task).briefs).some(({ spoken }) => spoken);
  return { task: job.task, moves, log, isSpoken };
}

export const playReplies = (job, replies, maxSteps = replies.length + PATIENCE) =>
  playPlain(job, replaying(replies), maxSteps);

/** `open` gives a manifest's tasks with these ids, and what else a job needs. */
export function testFaults(manifests, open) {
  describe.each(manifests)('$id', (manifest) => {
    const plants = PLANTS[manifest.id];
    test('has a diagnoser, and faults of its own to plant', () => {
      expect(manifest.parts.diagnosis).toBeDefined();
      expect(plants?.tasks.length, 'Add them to test/support/faults/plants.ts.').toBeGreaterThan(1);
      expect(plants.own.length).toBeGreaterThan(1);
    });
    if (!plants) return;

    const plays = new Map();
    beforeAll(async () => {
      const ids = [...new Set([...plants.tasks, ...plants.own.map(([, id]) => id)])];
      const { tasks, ...pack } = await open(manifest, ids);
      const environment = await manifest.load();
      for (const id of ids) {
        // The quick pack puts each task in a group, which must not mislead a diagnoser.
        const task = { ...tasks.find((each) => each.id === id), group: manifest.id };
        const job = {
          protocol: 'text',
          ...pack,
          pack: manifest.id,
          env: manifest.id,
          environment,
          task,
          trial: 0,
        };
        plays.set(id, { job, ...(await recordMoves(job)) });
      }
    });

    async function check(id, [replies, expected, words = '', maxSteps = undefined]) {
      const episode = await playReplies(plays.get(id).job, replies, maxSteps);
      const { cause, step, text } = (await diagnose(episode)) ?? { text: episode.result.reason };
      expect.soft(`${cause} ${step}`, `${id}: ${text}`).toBe(expected);
      expect.soft(text).toContain(words);
      expect.soft(text).not.toMatch(/undefined|\[object/);
      expect.soft(flawsOf(episode.result)).toEqual([]);
    }

    test.for(Object.entries(GENERAL))('%s', async ([, plant], { skip }) => {
      const planted = plants.tasks
        .map((id) => [id, plant(plays.get(id), plants)])
        .filter(([, fault]) => fault);
      skip(planted.length === 0, 'It cannot occur here.');
      for (const [id, fault] of planted) await check(id, fault);
    });
    test.each(plants.own)('%s (%s)', (_name, id, plant) => check(id, plant(plays.get(id))));
  });
}
