import { MAX_PACK_BYTES } from '../lib/limits.ts';
import { count } from '../lib/words.ts';
import { InputError } from '../core/errors.ts';
import { CATALOGUE } from '../packs/catalogue.ts';
import { sha256 } from '../lib/digest.ts';
import { readPinned, readStored } from '../packs/pinned.ts';
import { checkAddress, fetchRunFile, MAX_ADDRESSES } from './address.ts';
import { mergeRuns } from './merge.ts';
import { readRuns, readRunText } from './read-runs.ts';
import { idFor, keepOnce, receiveFile, type SentRun } from './receive.ts';
import { isTauResults } from './upstream/entry.ts';
import { saveFile } from '../store/files.ts';
import { newId, type Run } from '../store/run.ts';
import { deleteRun, readEpisodes, readRun, saveRun } from '../store/runs.ts';

export interface Import {
  runs: Run[];
  notes: string[];
  /**
   * Present if more episodes could be scored after downloading official files. It downloads them, and gives the
   * import that replaces this one.
   */
  rescore?(): Promise<Import>;
}

/** Caches an official file that came along with some logs. */
async function keepIfOfficial(file: File): Promise<boolean> {
  const pinned = CATALOGUE.flatMap(({ files = [] }) => files).filter(({ name }) =>
    name.endsWith(`/${file.name}`),
  );
  if (pinned.length === 0 || file.size > MAX_PACK_BYTES) return false;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const hash = await sha256(bytes);
  const official = pinned.some((known) => known.sha256 === hash);
  if (official) await saveFile(hash, bytes);
  return official;
}

/** Stores the runs in run files and upstream's logs. It never replaces a stored run, and downloads nothing unasked. */
export async function importFiles(files: File[], readOfficial = readStored): Promise<Import> {
  const offered = [];
  for (const file of files) {
    const name = file.webkitRelativePath || file.name;
    // τ-bench's published results are an official file too.
    if ((await keepIfOfficial(file)) && !isTauResults(await file.text())) continue;
    offered.push({ name, incidental: name !== file.name, read: () => readRunText(file, name) });
  }
  const found = await readRuns(offered, readOfficial);
  const imported: Import = { runs: [], notes: [] };
  const batch = newId();
  const arrivals: SentRun[] = [];
  for (const { name, run, episodes, warnings } of found) {
    const taken = arrivals.find((other) => other.run.id === run.id)?.run ?? (await readRun(run.id));
    const [own, ...forks] = await receiveFile({ run, episodes }, taken ? newId() : run.id, {
      via: 'file',
      name,
      batch,
    });
    arrivals.push(own, ...forks);
    imported.runs.push(own.run);
    const twice = taken && !taken.deleted ? [`${name} was here already, and is now here twice.`] : [];
    const what =
      count(episodes.length, 'episode') + (forks.length > 0 ? ` and ${count(forks.length, 'fork')}` : '');
    imported.notes.push(`Imported ${what} from ${name}.`, ...warnings, ...twice);
  }
  await keepOnce(...arrivals);
  if (!found.some(({ lacksData }) => lacksData)) return imported;

  async function rescore(): Promise<Import> {
    let failure: unknown;
    const again = await importFiles(files, (file) =>
      readPinned(file).catch((error) => Promise.reject((failure = error))),
    );
    const failed = failure !== undefined && again.rescore !== undefined;
    for (const { id } of (failed ? again : imported).runs) await deleteRun(id);
    if (failed) throw failure;
    return again;
  }
  return { ...imported, rescore };
}

/**
 * Stores the runs at some addresses, or none if one of them fails. What an address gave before is not stored again. The
 * notes are only of what could not be read.
 */
export async function importAddresses(addresses: string[], signal?: AbortSignal): Promise<Import> {
  if (addresses.length === 0) throw new InputError('The link names no address.');
  if (addresses.length > MAX_ADDRESSES)
    throw new InputError(`At most ${MAX_ADDRESSES} addresses can be opened at once.`);
  const found = [];
  for (const url of [...new Set(addresses)].map(checkAddress)) {
    const file = await fetchRunFile(url, signal);
    const hash = await sha256(new Uint8Array(await file.arrayBuffer()));
    const offered = { name: file.name, incidental: false, read: () => readRunText(file) };
    for (const [index, one] of (await readRuns([offered], readStored)).entries())
      found.push({ ...one, id: await idFor(file.name, hash, index) });
  }
  const batch = await idFor(...found.map(({ id }) => id));
  const families = found.map((file) =>
    receiveFile(file, file.id, { via: 'address', name: file.name, batch }),
  );
  await keepOnce(...(await Promise.all(families)).flat());
  const runs = (await Promise.all(found.map(({ id }) => readRun(id)))).filter((run) => run !== undefined);
  return { runs, notes: found.flatMap(({ warnings }) => warnings) };
}

/** Merges stored runs, and stores the result beside them. `nameOf` names a run in error messages. */
export async function mergeStored(runs: Run[], nameOf: (run: Run) => string): Promise<Import> {
  const files = runs.map(async (run) => ({
    name: nameOf(run),
    run,
    episodes: await readEpisodes(run.id),
    warnings: [],
  }));
  const { run, episodes, warnings } = mergeRuns(await Promise.all(files));
  await saveRun(run, episodes);
  const done = `Merged ${runs.length} runs into a new one of ${count(episodes.length, 'episode')}. The parts are still here.`;
  return { runs: [run], notes: [done, ...warnings] };
}
