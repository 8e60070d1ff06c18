import { utf8ToBytes } from '@noble/hashes/utils.js';
import { sha256 } from '../lib/digest.ts';
import { setDeleted } from '../store/deleted-runs.ts';
import { newRun, type Origin, type Run } from '../store/run.ts';
import { readRun, saveRun } from '../store/runs.ts';
import type { RunFile } from '../store/run-file.ts';
import { playedBy, versionsOf } from '../store/versions.ts';
import { splitForks } from './forks.ts';
import { KEPT_EPISODE_NOTE } from '../report/identity.ts';

/** Every run that was not played in this browser comes in through here. */

export type SentRun = Pick<RunFile, 'run' | 'episodes'>;

/** An id that is the same whenever the same thing arrives. */
export async function idFor(...what: (string | number)[]): Promise<string> {
  return (await sha256(utf8ToBytes(JSON.stringify(what)) as Uint8Array<ArrayBuffer>)).slice(0, 12);
}

/** A sender's run as the receiver records it. */
export function received(run: Run, id: string, origin: Origin): Run {
  return { ...run, id, origin, verification: undefined, deleted: undefined, forks: undefined };
}

/** The run of an episode that came alone in a link. Its note outlasts an export, which its origin does not. */
export async function receiveEpisode(run: Run, token: string): Promise<Run> {
  const id = await idFor(token);
  const notes = [...new Set([...(run.info?.notes ?? []), KEPT_EPISODE_NOTE])];
  const alone = {
    ...newRun(run.config),
    ...playedBy(versionsOf(run)),
    info: { ...run.info, notes },
    planned: 1,
  };
  return received(alone, id, { via: 'episode', batch: id });
}

/** The run of a file, followed by its forks. They get new ids, and none can attach itself to a run of the receiver's. */
export async function receiveFile(
  file: SentRun,
  id: string,
  origin: Origin,
): Promise<[SentRun, ...SentRun[]]> {
  const { run, forks } = splitForks(file.run);
  const ids = await Promise.all(forks.map((_, index) => idFor(id, index)));
  const family = forks.map(({ run: member, episodes }, index) => {
    const { fork } = member.config;
    const parent = ids[forks.findIndex((other) => other.run.id === fork?.run)] ?? id;
    const config = { ...member.config, fork: fork && { ...fork, run: parent } };
    return { run: received({ ...member, config }, ids[index] as string, origin), episodes };
  });
  return [{ run: received(run, id, origin), episodes: file.episodes }, ...family];
}

/** Stores received runs, except those that are stored already. One that was deleted since comes back. */
export async function keepOnce(...all: SentRun[]): Promise<void> {
  for (const { run, episodes } of all) {
    const stored = await readRun(run.id);
    if (!stored) await saveRun(run, episodes);
    else if (stored.deleted) await setDeleted(run.id, false);
  }
}
