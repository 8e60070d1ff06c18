import { InputError } from '../core/errors.ts';
import type { PackSource } from '../core/pack.ts';
import { decodeFile } from '../lib/decode.ts';
import { sha256 } from '../lib/digest.ts';
import { MAX_PACK_BYTES } from '../lib/limits.ts';
import { notesOf, pinsOf, type Entry, type Exhibit } from '../packs/gallery.ts';
import { readPinned, readStored } from '../packs/pinned.ts';
import { setDeleted } from '../store/deleted-runs.ts';
import { saveFile } from '../store/files.ts';
import type { Run } from '../store/run.ts';
import { readRun } from '../store/runs.ts';
import { readRuns } from './read-runs.ts';
import { idFor, keepOnce, received, type SentRun } from './receive.ts';

interface Sources {
  /** Gives the gzipped bytes of a file in `fixtures/gallery`. */
  readBundled(file: string): Promise<Blob>;
  read?: PackSource['read'];
  signal?: AbortSignal;
}

/** The same for as long as the entry's files are, so that a run is stored once however often it is opened. */
function idOf({ bundled, files = [] }: Entry): Promise<string> {
  return idFor('gallery', ...(bundled ? [bundled] : files).map(({ sha256 }) => sha256));
}

async function readEntry(
  { bundled, files = [] }: Entry,
  { readBundled, read = readPinned }: Sources,
): Promise<SentRun> {
  const contents = await Promise.all(files.map(async (file) => [file.name, await read(file)] as const));
  if (bundled) {
    const unpacked = (await readBundled(bundled.file)).stream().pipeThrough(new DecompressionStream('gzip'));
    contents.push([bundled.file, new Uint8Array(await new Response(unpacked).arrayBuffer())]);
  }
  const offered = contents.map(([name, bytes]) => ({
    name,
    incidental: false,
    read: async () => decodeFile(name, bytes),
  }));
  return (await readRuns(offered, readStored))[0] as SentRun;
}

/** Stores those of an exhibit's runs that this browser lacks, or none if one cannot be had. Gives all their ids. */
export async function openExhibit(
  exhibit: Exhibit,
  sources: Sources,
): Promise<{ ids: string[]; arrived: Run[] }> {
  const origin = { via: 'address' as const, name: 'the gallery', batch: exhibit.id, gallery: exhibit.id };
  const found = await Promise.all(
    exhibit.entries.map(async (entry) => {
      const id = await idOf(entry);
      const stored = await readRun(id);
      if (stored) return { id, isDeleted: Boolean(stored.deleted) };
      const { run, episodes } = await readEntry(entry, sources);
      const info = { ...run.info, notes: [...(run.info?.notes ?? []), ...notesOf(exhibit)] };
      const named = { ...run, config: { ...run.config, name: entry.name }, info };
      return { id, arrival: { run: received(named, id, origin), episodes } };
    }),
  );
  sources.signal?.throwIfAborted();
  const arrivals = found.flatMap(({ arrival }) => arrival ?? []);
  await keepOnce(...arrivals);
  for (const { id, isDeleted } of found) if (isDeleted) await setDeleted(id, false);
  return { ids: found.map(({ id }) => id), arrived: arrivals.map(({ run }) => run) };
}

/** Caches those of a user's files that are an exhibit's, whatever they are called. */
export async function keepExhibitFiles(exhibit: Exhibit, files: File[]): Promise<void> {
  const wanted = pinsOf(exhibit).map(({ sha256 }) => sha256);
  let isAnyKept = false;
  for (const file of files.filter(({ size }) => size <= MAX_PACK_BYTES)) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const hash = await sha256(bytes);
    if (!wanted.includes(hash)) continue;
    await saveFile(hash, bytes);
    isAnyKept = true;
  }
  if (!isAnyKept)
    throw new InputError(
      'None of these files has the content of one that is listed here. Save each from its link, unchanged. Other logs are imported under Runs.',
    );
}
