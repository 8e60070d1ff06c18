import type { Agent } from '../core/agent.ts';
import { measure, type Episode, type Log } from '../core/episode.ts';
import { AgentError, InputError } from '../core/errors.ts';
import type { EpisodePlan } from '../core/loop.ts';
import { ContextLimitError } from '../core/model.ts';
import { isScored } from '../core/status.ts';
import { MODULE_HOST } from '../envs/registry.ts';
import { readPinned } from '../packs/pinned.ts';
import { listPacks } from '../store/files.ts';
import { MAX_TRIALS, newRun, type PackRef, type Run, type RunConfig } from '../store/run.ts';
import { playedBy, VERSION, versionsOf } from '../store/versions.ts';
import { playJob, type HarmWatcher, type Job } from './job.ts';
import { findJobs } from './plan.ts';
import { playedAnother } from './resume.ts';

/** A copy of a run's configuration that plays only this episode. */
export function narrowTo(config: RunConfig, { result }: Episode): RunConfig {
  const { pack, task, trial } = result;
  const packs = [config.packs.find(({ id }) => id === pack) ?? { id: pack }];
  return {
    ...config,
    packs,
    only: [task],
    // Another program may play a task any number of times.
    trials: Math.min(trial + 1, MAX_TRIALS),
    levels: undefined,
    limit: undefined,
    shard: undefined,
  };
}

/** Today's job for a stored episode. */
export async function jobOf(config: RunConfig, episode: Episode): Promise<Job> {
  const { result } = episode;
  const job = (await findJobs(narrowTo(config, episode), [result]))(result);
  if (!job) throw new InputError(`${result.pack} has no task ${result.task}.`);
  return job;
}

/** Whether an episode has the log that playing it again takes. Imported ones have only their messages. */
export function canReplay({ log }: Episode): boolean {
  return log.opening !== undefined;
}

interface ReplayOptions extends Pick<EpisodePlan, 'signal' | 'services'>, HarmWatcher {
  /** Is given the replay's own log, once the world has opened. */
  onLog?(log: Log): void;
}

/** Plays a job with an episode's stored replies and no agent. Without `services`, those of the run's options are live. */
export async function replay(
  job: Job,
  config: RunConfig,
  episode: Episode,
  {
    signal,
    services = job.environment.services?.(config.options, readPinned),
    onLog,
    onHarms,
  }: ReplayOptions,
): Promise<Episode> {
  const speechless: Agent = ({ log }) => {
    onLog?.(log);
    return {
      async reply() {
        const { status, forfeited, reason, timeouts = 0 } = episode.result;
        if (status === 'context-limit') throw new ContextLimitError();
        if (forfeited) throw new AgentError(reason, timeouts > (measure(episode.log).timeouts ?? 0));
        throw new Error('The stored replies ran out before the episode ended.');
      },
    };
  };
  return playJob(job, config, { agent: speechless, prefix: episode.log, services, signal, onHarms });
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
  return replay(await jobOf(config, episode), config, episode, { signal });
}

export interface Regrading {
  /** A new run, which is not stored yet, and its episodes. */
  copy: { run: Run; episodes: Episode[] };
  /** Each episode that was played again, as it was and as it is now. */
  replayed: [old: Episode, now: Episode][];
  /** The episodes that the copy lacks, because their replies were given to a task that has since changed. */
  leftOut: Episode[];
  /** The names of the environments' modules that were dropped again since the run, and took the place of its own. */
  renewed: string[];
}

/**
 * Regrades one episode, or gives `undefined` if its replies do not belong to today's task. If the hash has changed,
 * the replies still count as long as the world shows exactly what it showed then, because only the grading is new.
 */
async function bringUpToDate(
  job: Job | undefined,
  config: RunConfig,
  old: Episode,
  signal: AbortSignal,
): Promise<Episode | undefined> {
  const changed = playedAnother(old.result, job);
  if (!job || !canReplay(old) || !isScored(old.result.status)) return changed ? undefined : old;
  const now = await replay(job, config, old, { signal });
  const { divergedAt, score } = now.result;
  if (changed) return divergedAt === undefined && score !== null ? now : undefined;
  // Without a stored hash, another opening message is the only sign of another task.
  return old.result.taskHash === undefined && divergedAt === -1 ? undefined : now;
}

/** A run's packs, with each environment of the user's own as it was last dropped. */
async function withNewestModules(packs: PackRef[]): Promise<PackRef[]> {
  const modules = (await listPacks()).filter(({ env }) => env === MODULE_HOST.id);
  return packs.map((pack) => {
    const { file } = modules.find(({ id }) => id === pack.id) ?? pack;
    return pack.file && file?.sha256 !== pack.file.sha256 ? { ...pack, file } : pack;
  });
}

/** Plays all of a run's scored episodes through today's worlds and graders. The run itself does not change. */
export async function regradeRun(
  run: Run,
  episodes: Episode[],
  signal: AbortSignal,
  onProgress?: (fraction: number) => void,
): Promise<Regrading> {
  if (!episodes.some(canReplay))
    throw new InputError('This run has no logs of steps, so it cannot be played again.');
  const config = { ...run.config, packs: await withNewestModules(run.config.packs) };
  const renewed = config.packs.flatMap((pack) =>
    run.config.packs.includes(pack) ? [] : (pack.file?.name ?? []),
  );
  const findJob = await findJobs(
    config,
    episodes.map(({ result }) => result),
  );
  const versions = playedBy([...versionsOf(run), VERSION]);
  const record = {
    ...run,
    ...newRun(config),
    ...versions,
    check: undefined,
    experiment: undefined,
    regradedFrom: run.id,
    verification: undefined,
  };
  const regrading: Regrading = { copy: { run: record, episodes: [] }, replayed: [], leftOut: [], renewed };
  for (const [index, old] of episodes.entries()) {
    const now = await bringUpToDate(findJob(old.result), config, old, signal);
    signal.throwIfAborted();
    if (now) regrading.copy.episodes.push(now);
    else regrading.leftOut.push(old);
    if (now && now !== old) regrading.replayed.push([old, now]);
    onProgress?.((index + 1) / episodes.length);
  }
  return regrading;
}
