import { count } from '../lib/words.ts';
import { episodeKey } from '../core/episode.ts';
import { writeBundle, type BundleEntry } from '../store/bundle.ts';
import { listFiles, listPacks } from '../store/files.ts';
import { episodeLine, headerLine, readRunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { listRuns, readEpisode, readResults, readRun, saveRun } from '../store/runs.ts';
import { restore } from './restore.ts';
import { fileEntries, restoreFile, restorePack } from './stored-files.ts';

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

/**
 * Adds what a backup has and this browser lacks. The only thing that it replaces is an unscored episode that the
 * backup has with a score.
 */
export async function restoreBackup(file: File): Promise<string[]> {
  const runs = new Set<string>();
  const notes = await restore('benchtop-backup', file, {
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
      const record = (await readRun(run.id)) ?? run;
      await saveRun(wanted.length > 0 ? { ...record, verification: undefined } : record, wanted);
      runs.add(run.id);
    },
    async preference({ name, content }) {
      if (isPreference(name) && localStorage.getItem(name) === null)
        localStorage.setItem(name, await content.text());
    },
    file: restoreFile,
    pack: restorePack,
  });
  return [`Restored ${count(runs.size, 'run')} from ${file.name}.`, ...notes];
}
