import * as z from 'zod/mini';
import { MAX_RUN_FILE_BYTES } from '../lib/limits.ts';
import { check } from '../core/check.ts';
import { InputError } from '../core/errors.ts';
import { sha256 } from '../lib/digest.ts';
import { freePackId } from '../packs/names.ts';
import type { BundleEntry } from '../store/bundle.ts';
import type { StoredPack } from '../store/database.ts';
import { listPacks, readFile, saveFile, savePack } from '../store/files.ts';
import { packRefSchema } from '../store/run.ts';

/** Task files and the records of the user's own packs, as entries of a kit or a backup. */

const storedPackSchema = z.looseObject({ ...packRefSchema.shape, env: z.string(), tasks: z.int() });

export async function fileEntries(hashes: string[], packs: StoredPack[]): Promise<BundleEntry[]> {
  const entries: BundleEntry[] = [];
  for (const name of new Set([...hashes, ...packs.flatMap(({ file }) => file?.sha256 ?? [])])) {
    const bytes = await readFile(name);
    if (bytes) entries.push({ kind: 'file', name, content: new Blob([bytes as BlobPart]) });
  }
  return [
    ...entries,
    ...packs.map((pack) => ({ kind: 'pack', name: pack.id, about: { ...pack }, content: new Blob([]) })),
  ];
}

export async function restoreFile({ name, content }: BundleEntry): Promise<void> {
  const bytes = content.size <= MAX_RUN_FILE_BYTES && new Uint8Array(await content.arrayBuffer());
  if (!bytes || (await sha256(bytes)) !== name) throw new InputError('A task file is damaged.');
  await saveFile(name, bytes);
}

/** Stores a pack, beside any other of its name. Gives the id that it got, unless it was here already. */
export async function restorePack(entry: BundleEntry): Promise<string | undefined> {
  const [pack, id] = [packIn(entry), await idOfStored(entry)];
  if ((await listPacks()).some((present) => present.id === id)) return undefined;
  await savePack({ ...pack, id });
  return id;
}

const packIn = ({ name, about }: BundleEntry): StoredPack =>
  check(storedPackSchema, about, `The pack ${name}`);

/** The id that the pack of an entry has in this browser, or is to get. */
export function idOfStored(entry: BundleEntry): Promise<string> {
  const { id, file } = packIn(entry);
  return freePackId(id, file?.sha256);
}

export const describeRenaming = (from: string, to = from): string[] =>
  to === from ? [] : [`Another pack here is named ${from}, so the one from the file is named ${to}.`];
