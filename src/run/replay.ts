import type { Agent } from '../core/agent.ts';
import { episodeKey, type Episode } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { ContextLimitError } from '../core/model.ts';
import { isScored } from '../core/status.ts';
import { readPinned } from '../packs/pinned.ts';
import type { Run, RunConfig } from '../store/run.ts';
import { jobKey, playJob, type Job } from './job.ts';
import { planRun } from './plan.ts';

/** The set-up that plays one episode of a run, and no other. */
export function narrowTo(config: RunConfig, { result }: Episode): RunConfig {
  const { pack, task, trial } = result;
  const packs = [config.packs.find(({ id }) => id === pack) ?? { id: pack }];
  return { ...config, packs, only: [task], trials: trial + 1, limit: undefined, shard: undefined };
}

/** Whether an episode has the log that playing it again takes. Imported ones have only their messages. */
export function canReplay({ log }: Episode): boolean {
  return log.opening !== undefined;
}

async function replay(job: Job, config: RunConfig, episode: Episode, signal: AbortSignal): Promise<Episode> {
  const speechless: Agent = () => ({
    async reply() {
      if (episode.result.status === 'context-limit') throw new ContextLimitError();
      throw new Error('The stored replies ran out before the episode ended.');
    },
  });
  const services = job.environment.services?.(config.options, readPinned);
  return playJob(job, config, { agent: speechless, prefix: episode.log, services, signal });
}

/**
 * Plays an episode's stored replies through today's world and grader. No model is asked. The result has
 * `divergedAt` if the world now answers differently, and is `error` if the replies run out.
 */
export async function regrade(
  { config }: Pick<Run, 'config'>,
  episode: Episode,
  signal = new AbortController().signal,
): Promise<Episode> {
  if (!canReplay(episode)) throw new InputError('This episode has no log of steps to play again.');
  const jobs = await planRun(narrowTo(config, episode));
  const job = jobs.find((candidate) => jobKey(candidate) === episodeKey(episode.result));
  if (!job) throw new InputError(`${episode.result.pack} has no task ${episode.result.task}.`);
  return replay(job, config, episode, signal);
}

/** Gives a function that regrades the episodes of a run, loading its tasks once. Unscored ones stay as they are. */
export async function regrader(
  { config }: Run,
  signal: AbortSignal,
): Promise<(episode: Episode) => Promise<Episode>> {
  const jobs = new Map((await planRun({ ...config, shard: undefined })).map((job) => [jobKey(job), job]));
  return async (episode) => {
    const job = jobs.get(episodeKey(episode.result));
    const playable = job && canReplay(episode) && isScored(episode.result.status);
    return playable ? replay(job, config, episode, signal) : episode;
  };
}
