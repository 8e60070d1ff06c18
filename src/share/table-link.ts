import * as z from 'zod/mini';
import { episodeKey, logSchema, resultSchema } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { sum } from '../core/statistics.ts';
import { count } from '../lib/words.ts';
import type { TableSpec } from '../report/table.ts';
import type { Part } from '../report/versions.ts';
import { canReplay } from '../run/replay.ts';
import { abridge } from '../run/verify/abridge.ts';
import { withoutRepeats } from '../store/run-file.ts';
import { runSchema } from '../store/run.ts';
import { readEpisodes } from '../store/runs.ts';
import { MAX_LINK_LENGTH, packLink } from './link.ts';
import { idFor, received, type SentRun } from './receive.ts';
import { redactEpisode, redactRun } from './redact.ts';

export const MAX_TABLE_EPISODES = 5000;

const TOO_LARGE = `A link holds at most ${count(MAX_TABLE_EPISODES, 'episode')}, in ${count(MAX_LINK_LENGTH, 'character')}. Export the run files, put them on the web, and open them with "Open from an address" under Runs. That gives a short link, of the form #/open/ADDRESS.`;

const sentSchema = z.object({
  run: runSchema,
  episodes: z.array(z.object({ result: resultSchema, log: logSchema })),
});

export const sharedTableSchema = z.object({
  kind: z.literal('table'),
  spec: z.looseObject({
    title: z.string(),
    quick: z.optional(z.boolean()),
    overall: z.optional(z.boolean()),
  }),
  groups: z.array(z.array(sentSchema)),
});

async function toSend({ run, played }: Part): Promise<SentRun> {
  const logs = new Map((await readEpisodes(run.id)).map(({ result, log }) => [episodeKey(result), log]));
  const episodes = played.map(({ result }) => {
    const episode = redactEpisode({ result, log: logs.get(episodeKey(result)) ?? { steps: [] } });
    return canReplay(episode) ? abridge(episode) : { ...episode, log: { steps: [] } };
  });
  return { run: redactRun({ ...run, origin: undefined, verification: undefined }), episodes };
}

/** The last part of the address of a table of stored runs. It has their results, and what replay needs of their logs. */
export async function packTableToken(spec: TableSpec, groups: Part[][]): Promise<string> {
  if (sum(groups.flat().map(({ played }) => played.length)) > MAX_TABLE_EPISODES)
    throw new InputError(`This is too large for a link. ${TOO_LARGE}`);
  const sent = await Promise.all(groups.map((parts) => Promise.all(parts.map(toSend))));
  return packLink({ kind: 'table', spec, groups: sent }, TOO_LARGE);
}

/** The runs of a table that came in a link. The same link always gives the same ids. */
export async function receiveTable(groups: SentRun[][], token: string): Promise<SentRun[][]> {
  const batch = await idFor(token);
  const take = async ({ run, episodes }: SentRun, ...place: number[]): Promise<SentRun> => ({
    run: received(run, await idFor(batch, ...place), { via: 'link', batch }),
    episodes: withoutRepeats(episodes),
  });
  return Promise.all(groups.map((row, at) => Promise.all(row.map((sent, index) => take(sent, at, index)))));
}
