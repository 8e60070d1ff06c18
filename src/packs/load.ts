import { InputError } from '../core/errors.ts';
import type { PackContent } from '../envs/kit/pack-file.ts';
import { findManifest } from '../envs/registry.ts';
import { listFiles } from '../store/files.ts';
import type { PackRef } from '../store/run.ts';
import { findPack, lookUpPack } from './catalogue.ts';
import { readPackFile } from './import.ts';
import { readOwnFile, readPinned } from './pinned.ts';

/** A pack's tasks: generated from the seed, downloaded, or read again from the user's file. */
export async function loadPack(
  { id, file }: PackRef,
  seed: number,
  only?: string[],
  read = readPinned,
): Promise<PackContent> {
  if (file) {
    const bytes = await readOwnFile(file.sha256);
    if (!bytes)
      throw new InputError(
        `This browser does not have ${file.name}. Drop it on the New run page first. In the launcher, name its folder with --data.`,
      );
    return { ...(await readPackFile(file.name, bytes, true)), id };
  }
  const { env, protocol, needs } = findPack(id);
  if (needs) throw new InputError(`${id} needs ${needs}. Drop it on the page first.`);
  const environment = await findManifest(env).load();
  return { id, env, protocol, tasks: await environment.loadPack(id, { seed, only, read }) };
}

/** Whether this browser has all the files of these packs. Those of an official pack's single tasks count too. */
export async function needsNoDownload(packs: PackRef[]): Promise<boolean> {
  const stored = new Set(await listFiles());
  for (const { id, file } of packs) {
    const { files = [], taskHashes } = file ? { files: [file] } : (lookUpPack(id) ?? {});
    const hashes = [...files.map(({ sha256 }) => sha256), ...((await taskHashes?.()) ?? [])];
    if (!hashes.every((hash) => stored.has(hash))) return false;
  }
  return true;
}
