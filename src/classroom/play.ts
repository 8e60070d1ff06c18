import type { Agent } from '../core/agent.ts';
import type { Episode } from '../core/episode.ts';
import { AgentError } from '../core/errors.ts';
import { repliesGiven } from '../core/inner-calls.ts';
import type { EpisodePlan } from '../core/loop.ts';
import type { Message, Reply } from '../core/message.ts';
import type { Task } from '../core/pack.ts';
import type { ProtocolName, Settings } from '../core/settings.ts';
import { findManifest } from '../envs/registry.ts';
import { readPinned } from '../packs/pinned.ts';
import { playJob, type Job } from '../run/job.ts';
import { findDesign } from '../run/run-design.ts';
import type { RunConfig } from '../store/run.ts';

/** One task, ready to be played outside any run. */
export interface Exercise extends Pick<RunConfig, 'agent' | 'noise'> {
  job: Job;
  seed: number;
  settings: Settings;
  /** Gives the record of an earlier failure. Only a design that remembers asks for it. */
  lastFailure?(signal: AbortSignal): Promise<Message[] | undefined>;
}

/**
 * A class uses the manifest's `instant` options, so that nothing large is downloaded and the teacher's replay uses
 * the same engine as the student did.
 */
export async function jobOf(pack: string, env: string, task: Task, protocol: ProtocolName): Promise<Job> {
  const { load, instant } = findManifest(env);
  return { pack, env, environment: await load(), task, trial: 0, protocol, options: instant };
}

/** Gives these replies first, and then lets the agent go on. */
export function after(replies: Reply[], agent: Agent): Agent {
  return (seat) => {
    const model = agent(seat);
    return { reply: async (request) => replies[repliesGiven(seat.log)] ?? model.reply(request) };
  };
}

/** Stands where the model would, for code that has to do without one. */
export const noModel: Agent = () => ({
  async reply() {
    throw new AgentError(
      'The code called generate, but there is no model here. It has to choose its actions itself.',
    );
  },
});

/** It rejects only if the exercise's code cannot be loaded. */
export async function play(
  { job, seed, settings, agent, noise, lastFailure }: Exercise,
  plan: Pick<EpisodePlan, 'agent' | 'signal' | 'onRequest' | 'onProgress'>,
): Promise<Episode> {
  const services = job.environment.services?.(job.options ?? {}, readPinned);
  const design = await findDesign({ agent });
  const recalled = design?.remembers ? await lastFailure?.(plan.signal) : undefined;
  return playJob(
    job,
    { seed, settings, noise, options: {} },
    { ...plan, services, design, lastFailure: recalled },
  );
}
