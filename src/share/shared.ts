import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import type { Episode } from '../core/episode.ts';
import { narrowTo } from '../run/replay.ts';
import { setUpOf } from '../run/set-up.ts';
import { configSchema, type Run } from '../store/run.ts';
import { sharedEpisodeSchema } from './episode-link.ts';
import { packLink, unpackLink } from './link.ts';
import { redactEpisode, redactRun } from './redact.ts';
import { sharedTableSchema } from './table-link.ts';

/** What a share link holds. */
const sharedSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('set-up'), config: configSchema }),
  sharedEpisodeSchema,
  sharedTableSchema,
]);
export type Shared = z.infer<typeof sharedSchema>;

export function packSetUp(run: Run): Promise<string> {
  return packLink({ kind: 'set-up', config: setUpOf(redactRun(run).config) });
}

/**
 * The link includes the run's record, narrowed to this one task, so that the receiver can keep the episode and fork
 * it.
 */
export function packEpisode(whole: Run, episode: Episode): Promise<string> {
  const { task } = episode.result;
  const { id, created, benchtop, versions, info, config } = redactRun(whole);
  const replies = config.script?.[task];
  const narrowed = { ...narrowTo(config, episode), script: replies && { [task]: replies } };
  const run = { id, created, benchtop, versions, info, config: narrowed };
  return packLink({ kind: 'episode', run, episode: redactEpisode(episode) });
}

export async function unpackShared(token: string): Promise<Shared> {
  return check(sharedSchema, await unpackLink(token), 'This link');
}
