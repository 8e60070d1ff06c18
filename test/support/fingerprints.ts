import { random } from '../../src/agents/random.ts';
import { reference } from '../../src/agents/reference.ts';
import { turnsOf } from '../../src/core/turns.ts';
import { sha256 } from '../../src/lib/digest.ts';
import { playJob } from '../../src/run/job.ts';
import { taskHash } from '../../src/run/task-hash.ts';

/**
 * A task refers to much that is outside its JSON: a catalogue, a graph, a site's code, a grader. A fingerprint is a
 * hash of what the task's world shows and scores under fixed replies. The replies are recorded once, from the
 * reference solver and from random moves, so a fingerprint depends neither on today's solver nor on the prompt.
 */

/** The random moves are there to reach errors and low scores. A few are enough for that. */
const RANDOM_STEPS = 3;
const { signal } = new AbortController();

const play = (job, agent, maxSteps) =>
  playJob(job, { seed: 0, settings: { maxSteps }, options: {} }, { agent, signal });

const terse = (agent) => (seat) =>
  agent({ ...seat, write: (move) => seat.write({ ...move, thought: 'Next.' }) });

const repliesOf = ({ log }) => log.steps.map(({ reply }) => reply.text);

/** A task of a built-in pack as it is fingerprinted, if `suitsClass` takes it. */
export const jobOf = ({ id, instant }, environment, task) => ({
  pack: id,
  env: id,
  environment,
  task,
  trial: 0,
  protocol: 'text',
  options: instant,
});

/** It is `undefined` if this machine cannot host the task. */
export async function fingerprintOf(job, plays, variesByMachine, playWith = play) {
  const seen = [];
  for (const replies of plays) {
    const agent = ({ log }) => ({ reply: async () => ({ text: replies[log.steps.length] }) });
    const { result, log } = await playWith(job, agent, replies.length, replies);
    if (result.status === 'unsupported') return undefined;
    if (result.score === null) throw new Error(`${job.task.id}: ${result.reason}`);
    const shown = turnsOf(log).map(({ observations = [], say }) =>
      [...observations, say].map((one) => [one?.text, one?.transient]),
    );
    const metrics = Object.entries(result.metrics ?? {})
      .map(([name, value]) => `${name} ${value.toFixed(6)}`)
      .sort();
    seen.push(result.status, result.score.toFixed(6), variesByMachine ? [] : [metrics, shown]);
  }
  return (await sha256(new TextEncoder().encode(JSON.stringify(seen)))).slice(0, 16);
}

/**
 * Checks jobs against the rows of a table, and gives the table as it should be. With `update`, a task whose hash is
 * new gets a new row. A fingerprint that changes under the same hash is a problem either way. `solved` has the results of
 * today's reference solver. Where it still gives the recorded replies, they are not played a second time.
 */
export async function checkFingerprints(jobs, rows, { update = false, variesByMachine = undefined } = {}) {
  const [table, problems, solved] = [[], [], []];
  for (const job of jobs) {
    const [task, hash] = [job.task.id, taskHash(job)];
    const row = rows.find((known) => known.task === task && known.hash === hash);
    if (!row && !update) {
      problems.push(`${job.env} ${task} has a new hash. If that is meant, run "npm run fingerprints".`);
      continue;
    }
    const solution = await play(job, terse(reference));
    solved.push(solution.result);
    const plays = row?.plays ?? [solution, await play(job, terse(random), RANDOM_STEPS)].map(repliesOf);
    const playOnce = (_job, agent, maxSteps, replies) =>
      JSON.stringify(replies) === JSON.stringify(repliesOf(solution)) ? solution : play(job, agent, maxSteps);
    const fingerprint = await fingerprintOf(job, plays, variesByMachine?.(job), playOnce);
    if (row && fingerprint && fingerprint !== row.fingerprint) {
      problems.push(
        `${job.env} ${task} shows or scores something else under the same hash: raise the environment's revision, and then run "npm run fingerprints".`,
      );
    }
    if (!row && !fingerprint) problems.push(`${job.env} ${task} cannot be played on this machine.`);
    table.push(row ?? { task, hash, fingerprint, plays });
  }
  return { table, problems, solved };
}
