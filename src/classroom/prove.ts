import type { Agent } from '../core/agent.ts';
import type { Episode } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import type { Task } from '../core/pack.ts';
import { noop } from '../agents/noop.ts';
import { reference } from '../agents/reference.ts';
import type { Authoring, Fields, OwnTable, OwnTask } from '../envs/kit/authoring.ts';
import { jobOf, play } from './play.ts';

/** A task that was built from a teacher's draft, and what playing it showed. */
export interface Proof {
  task: Task;
  /** Whether its own solution passed. Without one, it is only known that doing nothing fails. */
  solved: boolean;
  note: string;
  /** What may be a mistake of the teacher's. */
  warnings: string[];
}

async function playAs(agent: Agent, env: string, task: Task, signal: AbortSignal): Promise<Episode> {
  const job = await jobOf('draft', env, task, 'tools');
  const episode = await play({ job, seed: 0, settings: {} }, { agent, signal });
  if (episode.result.score === null) throw new InputError(episode.result.reason);
  return episode;
}

/** Holds a task to the rule of built-in ones: its solution passes, and doing nothing fails. */
async function prove(env: string, task: OwnTask, signal: AbortSignal): Promise<Omit<Proof, 'warnings'>> {
  const solved = task.solution.length > 0;
  const { result } = await playAs(solved ? reference : noop, env, task, signal);
  if (solved && result.score !== 1) throw new InputError(`Your own solution does not pass. ${result.reason}`);
  const idle = solved ? (await playAs(noop, env, task, signal)).result : result;
  if (idle.score !== 0)
    throw new InputError('An agent that does nothing passes this task, so it tests nothing.');
  const note = solved
    ? `Your solution passes, and doing nothing fails. ${result.reason}`
    : 'Doing nothing fails. With no solution given, try it yourself to see that it can be done.';
  return { task, solved, note };
}

/** Builds a task from what a teacher has typed, and proves it. It throws an `InputError` that says what is wrong. */
export async function buildTask(
  { env, build, describe }: Authoring & { env: string },
  { id, fields, tables }: { id: string; fields: Fields; tables: OwnTable[] },
  signal: AbortSignal,
): Promise<Proof> {
  const solve = (task: Task): Promise<Episode> => playAs(reference, env, task, signal);
  const warnings: string[] = [];
  const task = await build(id, fields, { tables, solve, warn: (warning) => void warnings.push(warning) });
  const { solved, note } = await prove(env, task, signal);
  return { task, solved, warnings, note: [!solved && describe?.(task), note].filter(Boolean).join(' ') };
}
