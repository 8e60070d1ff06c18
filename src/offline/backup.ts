import { count } from '../lib/words.ts';
import { episodeKey } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import { parseJson, sameContent } from '../core/json.ts';
import { writeBundle, type BundleEntry } from '../store/bundle.ts';
import { listFiles, listPacks } from '../store/files.ts';
import { episodeLine, headerLine, readRunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { listRuns, readEpisode, readResults, readRun, saveRun } from '../store/runs.ts';
import { restore } from './restore.ts';
import { describeRenaming, fileEntries, idOfStored, restoreFile, restorePack } from './stored-files.ts';

/** A long run is split into several entries, so that none exceeds the longest possible string. */
const EPISODES_AN_ENTRY = 200;
const PREFIX = 'benchtop.';
const KEYS = `${PREFIX}keys`;

const isPreference = (name: string): boolean => name.startsWith(PREFIX) && name !== KEYS;

async function* runEntries(run: Run): AsyncGenerator<BundleEntry> {
  const results = await readResults(run.id);
  for (let from = 0; from === 0 || from < results.length; from += EPISODES_AN_ENTRY) {
    const some = results.slice(from, from + EPISODES_AN_ENTRY);
    const episodes = await Promise.all(some.map((result) => readEpisode(run.id, episodeKey(result))));
    const lines = episodes.flatMap((episode) => (episode ? episodeLine(episode) : []));
    yield { kind: 'run', name: run.id, content: new Blob([headerLine(run), ...lines]) };
  }
}

function preferenceEntries(): BundleEntry[] {
  try {
    const kept = Object.entries(localStorage).filter(([name]) => isPreference(name));
    return kept.map(([name, value]) => ({ kind: 'preference', name, content: new Blob([value]) }));
  } catch {
    return [];
  }
}

/**
 * Writes everything that this browser holds except API keys and model files: runs, forks, task files, packs, class
 * work and preferences.
 */
export async function writeBackup(): Promise<Blob> {
  const entries = preferenceEntries();
  for (const run of [...(await listRuns()), ...(await listRuns({ deleted: true }))]) {
    for await (const entry of runEntries(run)) entries.push(entry);
  }
  return writeBundle('benchtop-backup', [
    ...entries,
    ...(await fileEntries(await listFiles(), await listPacks())),
  ]);
}

/** What is to be stored under a preference's name, if anything, and a phrase for what that brings back. */
export interface Merged {
  value?: unknown;
  /** Another name to store it under. */
  name?: string;
  restored?: string;
  /** A sentence on what could not simply be added. */
  note?: string;
}

/**
 * Joins a backup's preference with this browser's, which is `undefined` if there is none. `packIds` has the ids that
 * the backup's packs have here.
 */
export type MergePreference = (
  name: string,
  here: unknown,
  backedUp: unknown,
  packIds: Map<string, string>,
) => Merged;

const keepOwn: MergePreference = (name, here, value) =>
  here === undefined ? { value, restored: `the setting "${name}"` } : {};

/**
 * Adds what a backup has and this browser lacks, and says what that was. The only thing that it replaces is an
 * unscored episode that the backup has with a score.
 */
export async function restoreBackup(file: File, merge = keepOwn): Promise<string[]> {
  const [runs, gained] = [new Set<string>(), new Set<string>()];
  const [restored, remarks]: [string[], string[]] = [[], []];
  const packIds = new Map<string, string>();
  const filesBefore = (await listFiles()).length;
  const faults = await restore('benchtop-backup', file, {
    async run({ name, content }) {
      const { run, episodes } = readRunFile({
        name: `The run ${name}`,
        text: await content.text(),
        isBackup: true,
      });
      const scored = new Map(
        (await readResults(run.id)).map((result) => [episodeKey(result), result.score !== null]),
      );
      const wanted = episodes.filter(({ result }) => {
        const isScoredHere = scored.get(episodeKey(result));
        return isScoredHere === undefined || (!isScoredHere && result.score !== null);
      });
      const present = await readRun(run.id);
      const record = present ?? run;
      await saveRun(wanted.length > 0 ? { ...record, verification: undefined } : record, wanted);
      runs.add(run.id);
      if (!present || wanted.length > 0) gained.add(run.id);
    },
    file: restoreFile,
    async pack(entry) {
      const id = await restorePack(entry);
      packIds.set(entry.name, await idOfStored(entry));
      if (id) restored.push(`the pack ${id}`);
      remarks.push(...describeRenaming(entry.name, id));
    },
    // These come last, as a form may name a pack.
    async preference({ name, content }) {
      if (!isPreference(name)) return;
      const [here, backedUp] = [localStorage.getItem(name) ?? '', await content.text()].map((text) =>
        parseJson(text),
      );
      if (backedUp === undefined || sameContent(here, backedUp)) return;
      const merged = merge(name.slice(PREFIX.length), here, backedUp, packIds);
      if (merged.value !== undefined)
        localStorage.setItem(merged.name ? PREFIX + merged.name : name, JSON.stringify(merged.value));
      if (merged.restored) restored.push(merged.restored);
      if (merged.note) remarks.push(merged.note);
    },
  });
  const newFiles = (await listFiles()).length - filesBefore;
  if (newFiles > 0) restored.push(count(newFiles, 'task file'));
  const known = runs.size - gained.size;
  const already = known > 0 ? ` Of these, this browser already had ${known}.` : '';
  const isAllKnown = gained.size + restored.length + remarks.length + faults.length === 0;
  if (isAllKnown) return [`Nothing was restored: this browser already has all that is in ${file.name}.`];
  return [
    runs.size > 0 ? `Restored ${count(runs.size, 'run')} from ${file.name}.${already}` : `From ${file.name}:`,
    ...[...groupBy(restored, (what) => what)].map(
      ([what, { length }]) => `Restored ${what}${length > 1 ? ` (${length} times)` : ''}.`,
    ),
    ...new Set(remarks),
    ...faults,
  ];
}
