import { fullOr, usableDatabase, whyUnusable, type StoredPack } from './database.ts';
import { announceUnsaved, unsaved } from './unsaved.ts';

export async function readFile(sha256: string): Promise<Uint8Array | undefined> {
  return unsaved.files.get(sha256) ?? (await usableDatabase())?.get('files', sha256);
}

/** The caller has checked that the hash is that of the bytes. */
export async function saveFile(sha256: string, bytes: Uint8Array): Promise<void> {
  const database = await usableDatabase();
  if (database)
    return void (await database.put('files', bytes, sha256).catch((error) => Promise.reject(fullOr(error))));
  unsaved.files.set(sha256, bytes);
  announceUnsaved(whyUnusable());
}

export async function listFiles(): Promise<string[]> {
  return [...unsaved.files.keys(), ...((await (await usableDatabase())?.getAllKeys('files')) ?? [])];
}

export async function savePack(pack: StoredPack): Promise<void> {
  const database = await usableDatabase();
  if (database) await database.put('packs', pack);
  else unsaved.packs.set(pack.id, pack);
}

/** The packs that the user has brought. */
export async function listPacks(): Promise<StoredPack[]> {
  return [...unsaved.packs.values(), ...((await (await usableDatabase())?.getAll('packs')) ?? [])];
}
