import type { Agent } from '../../core/agent.ts';
import type { Episode } from '../../core/episode.ts';
import { InputError } from '../../core/errors.ts';
import type { Task } from '../../core/pack.ts';
import { noop } from '../../models/stand-ins/noop.ts';
import { reference } from '../../models/stand-ins/reference.ts';
import type { PackContent } from '../../packs/pack-file.ts';
import { jobOf, play } from '../play.ts';

/** A task that was built from a teacher's draft, and what playing it showed. */
export interface Proof {
  task: Task;
  /** Whether its own solution passed. Without one, it is only known that doing nothing fails. */
  solved: boolean;
  note: string;
}

export function toPackFile(pack: PackContent): { id: string } & Record<string, unknown> {
  return { format: 'benchtop-pack', version: 1, ...pack };
}

export async function playAs(agent: Agent, env: string, task: Task, signal: AbortSignal): Promise<Episode> {
  const job = await jobOf('draft', env, task, 'tools');
  const episode = await play({ job, seed: 0, settings: {} }, { agent, signal });
  if (episode.result.score === null) throw new InputError(episode.result.reason);
  return episode;
}

/** Holds a task to the rule of built-in ones: its solution passes, and doing nothing fails. */
export async function prove(
  env: string,
  task: Task & { solution: unknown[] },
  signal: AbortSignal,
): Promise<Proof> {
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
