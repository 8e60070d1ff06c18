import type { IDBPTransaction } from 'idb';
import { episodeKey, type Episode, type Result } from '../core/episode.ts';
import { isNamed } from '../core/errors.ts';
import { openDatabase, type Schema } from './database.ts';
import type { Run } from './run.ts';

const STORES = ['runs', 'results', 'logs', 'steps'] as const;
type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

/** All keys that start with these parts. An array sorts after every string and number. */
function under(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

/** Makes some changes together, or none of them. */
async function write(changes: (transaction: Writing) => Promise<unknown>[]): Promise<void> {
  const transaction = (await openDatabase()).transaction(STORES, 'readwrite');
  try {
    await Promise.all([...changes(transaction), transaction.done]);
  } catch (cause) {
    if (!isNamed(transaction.error, 'QuotaExceededError')) throw cause;
    throw new Error(
      "The browser's storage is full. Export some runs and delete them for good, then try again.",
      { cause },
    );
  }
}

function putEpisode(
  transaction: Writing,
  run: string,
  { result, log }: Episode,
  from: number,
): Promise<unknown>[] {
  const key = episodeKey(result);
  const { steps, ...rest } = log;
  const stepStore = transaction.objectStore('steps');
  return [
    transaction.objectStore('results').put(result, [run, key]),
    transaction.objectStore('logs').put(rest, [run, key]),
    stepStore.delete(IDBKeyRange.bound([run, key, steps.length], [run, key, []])),
    ...steps.slice(from).map((step, index) => stepStore.put(step, [run, key, from + index])),
  ];
}

/** Saves a run's record, together with any episodes that come with it. */
export function saveRun(run: Run, episodes: Episode[] = []): Promise<void> {
  return write((transaction) => [
    transaction.objectStore('runs').put(run),
    ...episodes.flatMap((episode) => putEpisode(transaction, run.id, episode, 0)),
  ]);
}

/** Saves an episode as it stands. Its steps before `from` are stored already. */
export function saveEpisode(run: string, episode: Episode, from = 0): Promise<void> {
  return write((transaction) => putEpisode(transaction, run, episode, from));
}

export function deleteRun(run: string): Promise<void> {
  return write((transaction) => [
    transaction.objectStore('runs').delete(run),
    ...(['results', 'logs', 'steps'] as const).map((store) =>
      transaction.objectStore(store).delete(under(run)),
    ),
  ]);
}

/** Newest first. A run that the user deleted stays stored for a while, and is listed apart. */
export async function listRuns({ deleted = false } = {}): Promise<Run[]> {
  const runs = (await (await openDatabase()).getAll('runs')).filter(
    (run) => Boolean(run.deleted) === deleted,
  );
  return runs.sort((a, b) => b.created.localeCompare(a.created));
}

export async function readRun(id: string): Promise<Run | undefined> {
  return (await openDatabase()).get('runs', id);
}

export async function readResults(run: string): Promise<Result[]> {
  return (await openDatabase()).getAll('results', under(run));
}

export async function readResult(run: string, key: string): Promise<Result | undefined> {
  return (await openDatabase()).get('results', [run, key]);
}

export async function readEpisode(run: string, key: string): Promise<Episode | undefined> {
  const transaction = (await openDatabase()).transaction(STORES);
  const [result, rest, steps] = await Promise.all([
    transaction.objectStore('results').get([run, key]),
    transaction.objectStore('logs').get([run, key]),
    transaction.objectStore('steps').getAll(under(run, key)),
  ]);
  return result && { result, log: { ...rest, steps } };
}

export async function readEpisodes(run: string): Promise<Episode[]> {
  const episodes = await Promise.all(
    (await readResults(run)).map((result) => readEpisode(run, episodeKey(result))),
  );
  return episodes.filter((episode) => episode !== undefined);
}
