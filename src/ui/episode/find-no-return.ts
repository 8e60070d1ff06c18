import { importedOf, type Episode } from '../../core/episode.ts';
import { readStored } from '../../packs/pinned.ts';
import type { Job } from '../../run/job.ts';
import { findNoReturn, type NoReturn } from '../../run/no-return.ts';
import type { Run } from '../../store/run.ts';

/** An episode of upstream's logs may have only a number, so its task is found by its words. */
async function loggedJob(episode: Episode): Promise<Job | undefined> {
  const { jobsFor } = await import('../../share/upstream/replay.ts');
  return (await jobsFor(episode.result.pack, [episode], readStored))[0]?.[0];
}

export function noReturnOf(
  { config }: Run,
  episode: Episode,
  signal: AbortSignal,
): Promise<NoReturn | undefined> {
  return findNoReturn(config, episode, {
    signal,
    findJob: importedOf(episode.result) && (() => loggedJob(episode)),
  });
}
