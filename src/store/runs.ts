import type { IDBPTransaction } from 'idb';
import { episodeKey, type Episode, type Result } from '../core/episode.ts';
import { messageOf } from '../core/errors.ts';
import { fullOr, usableDatabase, whyUnusable, type Schema } from './database.ts';
import { saveFile, savePack } from './files.ts';
import type { Run } from './run.ts';
import { announceUnsaved, unsaved } from './unsaved.ts';

const STORES = ['runs', 'results', 'logs', 'steps'] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

/**
 * The range of all keys that start with these parts. It works because IndexedDB sorts an array after every string and
 * number.
 */
function under(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

/** Makes some changes together, or none of them. Gives false if there is no database to make them in. */
async function write(changes: (transaction: Writing) => Promise<unknown>[]): Promise<boolean> {
  const transaction = (await usableDatabase())?.transaction(STORES, 'readwrite');
  if (!transaction) return false;
  try {
    const requests = changes(transaction);
    transaction.commit();
    await Promise.all([...requests, transaction.done]);
  } catch (error) {
    await transaction.done.catch(() => undefined);
    throw fullOr(error, transaction.error ?? error);
  }
  return true;
}

/**
 * Writes an episode, of whose steps the first `from` are stored already. The rest of its log is written only when the
 * episode starts and when it ends, or whenever a design's calls may have changed.
 */
function putEpisode(
  transaction: Writing,
  run: string,
  { result, log }: Episode,
  from: number,
  inPlay = false,
): Promise<unknown>[] {
  const key = episodeKey(result);
  const { steps, ...rest } = log;
  const stepStore = transaction.objectStore('steps');
  const around = (): Promise<unknown>[] => [
    transaction.objectStore('logs').put(inPlay ? { ...rest, tail: undefined } : rest, [run, key]),
    stepStore.delete(IDBKeyRange.bound([run, key, steps.length], [run, key, []])),
  ];
  return [
    transaction.objectStore('results').put(result, [run, key]),
    ...(inPlay && from > 0 && !rest.pending ? [] : around()),
    ...steps.slice(from).map((step, index) => stepStore.put(step, [run, key, from + index])),
  ];
}

function holdEpisode(run: string, episode: Episode): void {
  unsaved.episodes.set(
    run,
    (unsaved.episodes.get(run) ?? new Map()).set(episodeKey(episode.result), episode),
  );
}

/** Saves a run's record, together with any episodes that come with it. */
export async function saveRun(run: Run, episodes: Episode[] = []): Promise<void> {
  const saved = await write((transaction) => [
    transaction.objectStore('runs').put(run),
    ...episodes.flatMap((episode) => putEpisode(transaction, run.id, episode, 0)),
  ]);
  if (saved) {
    unsaved.runs.delete(run.id);
  } else {
    unsaved.runs.set(run.id, run);
    for (const episode of episodes) holdEpisode(run.id, episode);
  }
  announceUnsaved(whyUnusable());
}

/** Saves an episode as it stands. If that fails, the episode is kept in this tab's memory. */
export async function saveEpisode(run: string, episode: Episode, from = 0, inPlay = false): Promise<void> {
  const key = episodeKey(episode.result);
  const held = unsaved.episodes.get(run);
  try {
    const saved = await write((transaction) =>
      putEpisode(transaction, run, episode, held?.has(key) ? 0 : from, inPlay),
    );
    if (!saved) holdEpisode(run, episode);
    else if (held?.delete(key) && held.size === 0) unsaved.episodes.delete(run);
    announceUnsaved(whyUnusable());
  } catch (error) {
    holdEpisode(run, episode);
    announceUnsaved(messageOf(error));
    throw error;
  }
}

/** Tries again to save everything that exists only in this tab's memory. */
export async function saveUnsaved(): Promise<void> {
  if (!(await usableDatabase())) throw new Error(whyUnusable());
  for (const [hash, bytes] of unsaved.files)
    await saveFile(hash, bytes).then(() => unsaved.files.delete(hash));
  for (const [id, pack] of unsaved.packs) await savePack(pack).then(() => unsaved.packs.delete(id));
  for (const run of unsaved.runs.values()) await saveRun(run);
  for (const [run, episodes] of unsaved.episodes)
    for (const episode of episodes.values()) await saveEpisode(run, episode);
  announceUnsaved();
}

export async function deleteRun(run: string): Promise<void> {
  await write((transaction) => [
    transaction.objectStore('runs').delete(run),
    ...(['results', 'logs', 'steps'] as const).map((store) =>
      transaction.objectStore(store).delete(under(run)),
    ),
  ]);
  unsaved.runs.delete(run);
  unsaved.episodes.delete(run);
  announceUnsaved();
}

/** Newest first. A run that the user deleted stays stored for a while, and is listed apart. */
export async function listRuns({ deleted = false } = {}): Promise<Run[]> {
  const stored = (await (await usableDatabase())?.getAll('runs')) ?? [];
  return [...stored.filter(({ id }) => !unsaved.runs.has(id)), ...unsaved.runs.values()]
    .filter((run) => Boolean(run.deleted) === deleted)
    .sort((a, b) => b.created.localeCompare(a.created));
}

export async function readRun(id: string): Promise<Run | undefined> {
  return unsaved.runs.get(id) ?? (await usableDatabase())?.get('runs', id);
}

/** By run: the results of finished episodes that lie in the launcher's file, and are not worth storing again. */
export const resultsOnDisk = new Map<string, Result[]>();

export async function readResults(run: string): Promise<Result[]> {
  const own = (await (await usableDatabase())?.getAll('results', under(run))) ?? [];
  const stored = resultsOnDisk.get(run)?.concat(own) ?? own;
  const held = unsaved.episodes.get(run);
  if (!held) return stored;
  return [
    ...stored.filter((result) => !held.has(episodeKey(result))),
    ...[...held.values()].map(({ result }) => result),
  ];
}

export async function readResult(run: string, key: string): Promise<Result | undefined> {
  return unsaved.episodes.get(run)?.get(key)?.result ?? (await usableDatabase())?.get('results', [run, key]);
}

export async function readEpisode(run: string, key: string): Promise<Episode | undefined> {
  const held = unsaved.episodes.get(run)?.get(key);
  const transaction = held ? undefined : (await usableDatabase())?.transaction(STORES);
  if (!transaction) return held;
  const [result, rest, steps] = await Promise.all([
    transaction.objectStore('results').get([run, key]),
    transaction.objectStore('logs').get([run, key]),
    transaction.objectStore('steps').getAll(under(run, key)),
  ]);
  return result && { result, log: { ...rest, steps } };
}

/** So few that reading them and looking at them never holds up the page. */
const LOGS_AT_ONCE = 20;

/** Reads the logs of some stored episodes, a batch at a time, and gives what `look` makes of each. */
export async function* scanLogs<T>(
  run: string,
  results: Result[],
  look: (episode: Episode) => T | Promise<T>,
  signal?: AbortSignal,
): AsyncGenerator<[Result, T | undefined]> {
  for (let from = 0; from < results.length && !signal?.aborted; from += LOGS_AT_ONCE) {
    const batch = results.slice(from, from + LOGS_AT_ONCE);
    const episodes = await Promise.all(batch.map((result) => readEpisode(run, episodeKey(result))));
    for (const [index, result] of batch.entries())
      yield [result, episodes[index] && (await look(episodes[index]))];
  }
}

export async function readEpisodes(run: string): Promise<Episode[]> {
  const episodes: Episode[] = [];
  for await (const [, episode] of scanLogs(run, await readResults(run), (whole) => whole))
    if (episode) episodes.push(episode);
  return episodes;
}
