import { hasFailed, importedOf, type Episode } from '../core/episode.ts';
import type { Harm } from '../core/world.ts';
import { lookUpManifest } from '../envs/registry.ts';
import { needsNoDownload } from '../packs/load.ts';
import type { RunConfig } from '../store/run.ts';
import type { Job } from './job.ts';
import { canReplay, jobOf, narrowTo, replay } from './replay.ts';
import { playedAnother } from './resume.ts';

/** The step that did an episode lasting harm. */
export interface NoReturn extends Omit<Harm, 'id'> {
  /** Counted from 1. */
  step: number;
}

/**
 * `history` has a world's harms at the start and after each step. The first harm that nothing can undo goes before
 * the first that was only never undone.
 */
export function firstLasting([given = [], ...history]: Harm[][]): NoReturn | undefined {
  const lasting = (history.at(-1) ?? []).filter(({ id }) => given.every((harm) => harm.id !== id));
  const isFinal = lasting.some((harm) => harm.isFinal);
  return lasting
    .flatMap(({ id }) => {
      const stages = history.map((harms) =>
        harms.find((harm) => harm.id === id && (harm.isFinal || !isFinal)),
      );
      const since = stages.lastIndexOf(undefined) + 1;
      return stages[since] ? { step: since + 1, text: stages[since].text, isFinal } : [];
    })
    .sort((a, b) => a.step - b.step)[0];
}

async function isWorthReplaying(config: RunConfig, episode: Episode): Promise<boolean> {
  const { result, log } = episode;
  const imported = importedOf(result);
  // A defective task may never have been passable.
  if (!hasFailed(result) || result.flag) return false;
  if (!canReplay(episode) || log.steps.length === 0 || (imported && !imported.replay?.explains)) return false;
  const environment = await lookUpManifest(result.env)?.load();
  if (!environment?.repeatable || !environment.replay?.canBeHarmed) return false;
  return needsNoDownload(narrowTo(config, episode).packs);
}

interface Search {
  signal: AbortSignal;
  /** Finds the job of an episode whose task is not known by its id. */
  findJob?(): Promise<Job | undefined>;
}

/**
 * Plays a failed episode's replies through a new world, and asks it after each step what harm it holds. It downloads
 * nothing, asks no model or server, and stores nothing. It gives nothing unless the replay goes as the episode did.
 */
export async function findNoReturn(
  config: RunConfig,
  episode: Episode,
  { signal, findJob = () => jobOf(config, episode) }: Search,
): Promise<NoReturn | undefined> {
  const { result, log } = episode;
  const job =
    (await isWorthReplaying(config, episode)) && !signal.aborted && (await findJob().catch(() => undefined));
  if (!job || signal.aborted || job.task.flag || playedAnother(result, job)) return undefined;
  const { canBeHarmed, repeats } = job.environment.replay ?? {};
  if (!canBeHarmed?.(job.task) || repeats?.(job.task, log.steps) === false) return undefined;

  const history: Harm[][] = [];
  const { result: now } = await replay(job, config, episode, {
    signal,
    services: {},
    onHarms: (harms) => history.push(harms),
  });
  // Upstream words some results otherwise, so its logs have been compared with a replay in their own way.
  const agrees = importedOf(result) ?? (now.score === result.score && now.divergedAt === undefined);
  return agrees && history.length === log.steps.length + 1 ? firstLasting(history) : undefined;
}
