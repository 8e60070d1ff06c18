import { MAX_PACK_BYTES } from '../common/limits.ts';
import { InputError } from '../core/errors.ts';
import type { LargeFile, PackInfo } from '../core/pack.ts';
import { findManifest } from '../envs/registry.ts';
import { saveFile, savePack } from '../store/files.ts';
import type { PackRef } from '../store/run.ts';
import { CATALOGUE } from './catalogue.ts';
import { sha256 } from './digest.ts';
import { joinFileSets } from './file-sets.ts';
import { ForeignFileError, readPackFile } from './pack-file.ts';
import { addFileSource } from './pinned.ts';
import { findHauls, receiveDropped, receiveWhole } from './streamed.ts';

/** Dropped files by hash. A task may later ask for one that no pack lists, such as its script. */
const dropped = new Map<string, File>();

const bytesOf = async (file: File): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await file.arrayBuffer());

addFileSource(async (hash) => {
  const file = dropped.get(hash);
  return file && bytesOf(file);
});

async function findPackNeeding(hash: string): Promise<PackInfo | undefined> {
  for (const pack of CATALOGUE) if ((await pack.taskHashes?.())?.includes(hash)) return pack;
  return undefined;
}

/** Caches a file that an official pack needs, and gives that pack. */
async function receiveOfficial(file: File, asIs: boolean, alone: boolean): Promise<PackRef | undefined> {
  if (file.size > MAX_PACK_BYTES) return undefined;
  const bytes = await bytesOf(file);
  const hash = await sha256(bytes);
  dropped.set(hash, file);

  const official = CATALOGUE.find(({ files = [], protocol }) => {
    return (
      files.some((pinned) => pinned.sha256 === hash) && (!asIs || (files.length === 1 && protocol === 'text'))
    );
  });
  // One task's file is a pack of its own only when it is meant to be run.
  const owner = official ?? (asIs || alone ? undefined : await findPackNeeding(hash));
  if (owner) await saveFile(hash, bytes);
  return owner && { id: owner.id };
}

async function receiveOwn(file: File): Promise<PackRef> {
  if (file.size > MAX_PACK_BYTES) {
    throw new ForeignFileError(
      `${file.name} is larger than ${MAX_PACK_BYTES / 2 ** 20} MB, the limit for a task file.`,
    );
  }
  const bytes = await bytesOf(file);
  const { id, env, tasks } = await readPackFile(file.name, bytes);
  const pack = { id, file: { name: file.name, sha256: await sha256(bytes) } };
  await saveFile(pack.file.sha256, bytes);
  const about = (await findManifest(env).load()).describeOwn?.(tasks);
  await savePack({ ...pack, env, tasks: tasks.length, ...(about && { about }) });
  return pack;
}

/**
 * Takes in dropped files, and gives the packs among them. Official files are known by their hash and cached, and
 * a folder that has any is taken for a checkout, whose other files are not meant as packs. With `asIs` all files
 * are meant to be run, and one counts as official only if it is the whole of a pack under the paper's rules.
 * Files `beside` them are not run, but may supply what a streamed file goes with.
 */
export async function receiveFiles(
  given: File[],
  asIs = false,
  beside: LargeFile[] = [],
): Promise<PackRef[]> {
  const hauls = await findHauls(given);
  const streamed = new Set(hauls.flatMap(({ tasks, aids }) => [...tasks, ...aids]));
  const files = await joinFileSets(
    given.filter((file) => !streamed.has(file)),
    asIs,
  );
  const alone = files.length === 1 && streamed.size === 0;
  const packs = new Map<string, PackRef>();
  for (const haul of hauls) {
    if (haul.tasks.length === 0 && files.length > 0) continue;
    for (const pack of await (asIs ? receiveWhole(haul, beside) : receiveDropped(haul)))
      packs.set(pack.id, pack);
  }
  if (files.length === 0 && hauls.length > 0) return [...packs.values()];

  const others: File[] = [];
  for (const file of files) {
    const official = await receiveOfficial(file, asIs, alone);
    if (official) packs.set(official.id, official);
    else others.push(file);
  }
  if (packs.size > 0 && !asIs) return [...packs.values()];

  for (const file of others) {
    try {
      const pack = await receiveOwn(file);
      const twin = packs.get(pack.id);
      if (twin && twin.file?.sha256 !== pack.file?.sha256) {
        throw new InputError(`Two different task files are named ${pack.id}. Rename one.`);
      }
      packs.set(pack.id, pack);
    } catch (error) {
      if (alone || !(error instanceof ForeignFileError)) throw error;
    }
  }
  if (packs.size === 0)
    throw new InputError(`None of these ${files.length} files holds tasks that Benchtop knows.`);
  return [...packs.values()];
}
