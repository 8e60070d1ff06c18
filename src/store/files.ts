import { openDatabase, type StoredPack } from './database.ts';

export async function readFile(sha256: string): Promise<Uint8Array | undefined> {
  return (await openDatabase()).get('files', sha256);
}

/** The caller has checked that the hash is that of the bytes. */
export async function saveFile(sha256: string, bytes: Uint8Array): Promise<void> {
  await (await openDatabase()).put('files', bytes, sha256);
}

export async function listFiles(): Promise<string[]> {
  return (await openDatabase()).getAllKeys('files');
}

export async function savePack(pack: StoredPack): Promise<void> {
  await (await openDatabase()).put('packs', pack);
}

/** The packs that the user has brought. */
export async function listPacks(): Promise<StoredPack[]> {
  return (await openDatabase()).getAll('packs');
}
