import type { Environment } from '../core/environment.ts';
import { episodeKey, type Episode } from '../core/episode.ts';
import { playEpisode, type EpisodePlan } from '../core/loop.ts';
import type { Task } from '../core/pack.ts';
import { Random } from '../core/random.ts';
import type { ProtocolName } from '../core/settings.ts';
import type { Harm, Turn, World, WorldContext } from '../core/world.ts';
import { findManifest } from '../envs/registry.ts';
import { readPinned } from '../packs/pinned.ts';
import type { RunConfig } from '../store/run.ts';
import { taskHash } from './task-hash.ts';
import { WorkerWorld } from './worker-world.ts';
import { withGivingUp } from './giving-up.ts';

/** Opens a world of an environment that is not in the registry. It runs in this thread, so `limit` cannot end it. */
export type CreateWorld<T extends Task = Task> = (task: T, context: WorldContext) => World | Promise<World>;

/** An episode that is yet to be played. */
export interface Job {
  pack: string;
  env: string;
  environment: Environment;
  task: Task;
  trial: number;
  protocol: ProtocolName;
  /** Options that apply unless the run gives others. */
  options?: Record<string, string>;
  createWorld?: CreateWorld;
}

export function jobKey({ pack, task, trial }: Job): string {
  return episodeKey({ pack, task: task.id, trial });
}

/** The same episode has the same seed in every run, whatever its model, protocol or shard. */
export function seedOf(runSeed: number, key: string): number {
  return new Random(runSeed, key).int(0, 2 ** 31 - 1);
}

/** The id under which results and edited instructions know a job's environment. */
export function envOf({ env, environment, task }: Pick<Job, 'env' | 'environment' | 'task'>): string {
  return environment.idOf?.(task) ?? env;
}

/** A job's task under a run's options. */
export function adaptedTask({ environment, task, options }: Job, given: RunConfig['options']): Task {
  return environment.adapt?.(task, { ...options, ...given }) ?? task;
}

export async function openWorld(
  { env, task, createWorld }: Job,
  context: Omit<WorldContext, 'limit'>,
): Promise<World> {
  const { seed, options, service } = context;
  const create = createWorld ?? (await findManifest(env).parts.pageWorld?.())?.createWorld;
  if (!create) return new WorkerWorld({ env, task, seed, options }, service);
  return create(task, { ...context, read: readPinned, limit: async (_ms, work) => work() });
}

export interface HarmWatcher {
  /** Is given the world's harms at the start, and after each step. */
  onHarms?(harms: Harm[]): void;
}

/** `outer` is the world under noise, which may keep a step from the `inner` one. */
function watched(outer: World, inner: World, onHarms: (harms: Harm[]) => void): World {
  async function look(turn: Turn): Promise<Turn> {
    onHarms((await inner.harms?.()) ?? []);
    return turn;
  }
  return {
    start: () => outer.start().then(look),
    act: (action) => outer.act(action).then(look),
    stop: (status) => outer.stop(status),
    close: () => outer.close(),
  };
}

/** Plays a job. Its world runs in a worker or on the page, as the manifest says. */
export async function playJob(
  job: Job,
  { seed: runSeed, settings, options, noise }: Pick<RunConfig, 'seed' | 'settings' | 'options' | 'noise'>,
  {
    onHarms,
    ...plan
  }: Omit<EpisodePlan, keyof Job | 'taskHash' | 'seed' | 'settings' | 'openWorld'> & HarmWatcher,
): Promise<Episode> {
  const seed = seedOf(runSeed, jobKey(job));
  const task = adaptedTask(job, options);
  const noisy = noise && (await import('../noise/add-noise.ts')).addNoise(job.environment, task, noise, seed);
  const played = { ...job, task: noisy?.task ?? task };
  let world: World | undefined;
  const ended = await playEpisode({
    ...played,
    ...plan,
    env: envOf(job),
    environment: noisy?.environment ?? job.environment,
    taskHash: taskHash(job),
    seed,
    settings,
    async openWorld(service) {
      world = await openWorld(played, { seed, options: { ...job.options, ...options }, service });
      const outer = noisy?.wrap(world) ?? world;
      return onHarms ? watched(outer, world, onHarms) : outer;
    },
  });
  // The next episode can then take the same worker, and need not start another.
  if (world instanceof WorkerWorld) await world.closed;
  const episode = withGivingUp(ended);
  return noisy ? { ...episode, result: { ...episode.result, noise: noisy.applied } } : episode;
}
