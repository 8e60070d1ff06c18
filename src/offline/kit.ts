import * as z from 'zod/mini';
import { count } from '../lib/words.ts';
import { valueIf } from '../core/check.ts';
import { messageOf } from '../core/errors.ts';
import type { PinnedFile } from '../core/pack.ts';
import { findImage, isKept } from '../engines/shell/linux/find.ts';
import { keepImage } from '../engines/shell/linux/kept.ts';
import { findManifest } from '../envs/registry.ts';
import { restoreModelFile, type Download } from '../models/page/downloads.ts';
import { findPack } from '../packs/catalogue.ts';
import { readPinned, readStored } from '../packs/pinned.ts';
import { writeBundle, type BundleEntry } from '../store/bundle.ts';
import type { StoredPack } from '../store/database.ts';
import { listFiles } from '../store/files.ts';
import {
  filesOf,
  keepFile,
  keepParts,
  keptParts,
  offlineObstacle,
  readKept,
  wholeParts,
} from './app-cache.ts';
import { CORE } from './file-list.ts';
import { checkImage, imageEntries } from './image-file.ts';
import { gatherImage, LINUX_PARTS, type Progress } from './linux-image.ts';
import { restore } from './restore.ts';
import { describeRenaming, fileEntries, idOfStored, restoreFile, restorePack } from './stored-files.ts';

/** What a class needs. */
export interface KitChoice {
  /** Environments and in-page runtimes. */
  parts: string[];
  official: string[];
  /** The environments whose `extraFiles` are wanted. */
  extras?: string[];
  own: StoredPack[];
  models: Download[];
  /** Whether it needs the page's Linux image. */
  linux?: boolean;
}

const names = z.array(z.string());

/** A choice by its names alone, as the form holds it and as a kit records it. */
export const ticksSchema = z.object({
  parts: names,
  official: names,
  extras: names,
  own: names,
  models: names,
  linux: z.boolean(),
});
export type Ticks = z.infer<typeof ticksSchema>;

export const noTicks = (): Ticks => ({
  parts: [],
  official: [],
  extras: [],
  own: [],
  models: [],
  linux: false,
});

export const ticksOf = ({ parts, official, extras = [], own, models, linux = false }: KitChoice): Ticks => ({
  parts,
  official,
  extras,
  own: own.map(({ id }) => id),
  models: models.map(({ name }) => name),
  linux,
});

/** The parts that were chosen, and those that the chosen packs and models need. */
export function partsOf({ parts, official, extras = [], own, models, linux }: KitChoice): string[] {
  const needed = [...official.map(findPack), ...own].map(({ env }) => env);
  const runtimes = [...models.map(({ runtime }) => runtime), ...(linux ? LINUX_PARTS : [])];
  return [...new Set([CORE, ...parts, ...extras, ...needed, ...runtimes])];
}

/** Loads an official pack, which caches its files, and gives the hashes of all that it read. */
async function fetchPack(id: string, readFile = readPinned): Promise<string[]> {
  const { env, files = [] } = findPack(id);
  const hashes = files.map(({ sha256 }) => sha256);
  let failure: unknown;
  function read(file: PinnedFile): Promise<Uint8Array> {
    hashes.push(file.sha256);
    // A pack still loads if one task's file is missing, but it is then not ready for class, so the failure is kept.
    return readFile(file).catch((error: unknown) => Promise.reject((failure ??= error)));
  }
  await (await findManifest(env).load()).loadPack(id, { seed: 0, read });
  if (failure) throw failure;
  return hashes;
}

/** Whether all that was chosen is in this browser now, as far as it can keep it. No task file is downloaded to find out. */
export async function isPrepared(choice: KitChoice): Promise<boolean> {
  const whole = await wholeParts();
  if (!offlineObstacle() && partsOf(choice).some((part) => !whole.includes(part))) return false;
  if (choice.linux && !isKept((await findImage()) ?? '')) return false;
  const hashes = choice.own.flatMap(({ file }) => file?.sha256 ?? []);
  for (const id of choice.official) {
    const read = await fetchPack(id, readStored).catch(() => undefined);
    if (!read) return false;
    hashes.push(...read);
  }
  for (const id of choice.extras ?? [])
    hashes.push(...((await findManifest(id).extraFiles?.pins()) ?? []).map(({ sha256 }) => sha256));
  const stored = new Set(await listFiles());
  return hashes.every((hash) => stored.has(hash));
}

/** Caches all that was chosen, and gives it as the entries of a kit. */
export async function prepare(choice: KitChoice, onProgress: Progress): Promise<BundleEntry[]> {
  const parts = partsOf(choice);
  const entries: BundleEntry[] = [
    { kind: 'parts', name: parts.join(' '), about: ticksOf(choice), content: new Blob([]) },
  ];
  if (!offlineObstacle()) {
    await keepParts(parts, (fraction) => onProgress('Keeping the app', fraction));
    for (const [name] of await filesOf(parts)) {
      const content = await (await readKept(name))?.blob();
      if (content) entries.push({ kind: 'app', name, content });
    }
  }
  const hashes: string[] = [];
  for (const id of choice.official) {
    onProgress(`Keeping ${id}`);
    hashes.push(...(await fetchPack(id)));
  }
  for (const id of choice.extras ?? []) {
    for (const file of (await findManifest(id).extraFiles?.pins()) ?? []) {
      onProgress(`Keeping ${file.name}`);
      await readPinned(file);
      hashes.push(file.sha256);
    }
  }
  entries.push(...(await fileEntries(hashes, choice.own)));
  for (const model of choice.models) {
    for (const file of await model.files()) entries.push({ ...file, kind: 'model' });
  }
  if (choice.linux) {
    const image = await gatherImage(onProgress);
    await keepImage(image);
    entries.push(...(await imageEntries(image)));
  }
  return entries;
}

export function writeKit(entries: BundleEntry[]): Blob {
  return writeBundle('benchtop-kit', entries);
}

/**
 * Imports a kit. It fetches from the host only those files of the app that the kit lacks, or has in another version.
 * It fills `ticks` with what the kit was made for. An earlier kit names only its parts and its own packs.
 */
export async function importKit(file: File, onProgress: Progress, ticks = noTicks()): Promise<string[]> {
  const obstacle = offlineObstacle();
  let parts: string[] = [];
  let stale = 0;
  const renamed: string[] = [];
  const image: BundleEntry[] = [];
  const notes = await restore('benchtop-kit', file, {
    async parts({ name, about }) {
      parts = name.split(' ');
      Object.assign(ticks, valueIf(ticksSchema, about) ?? { parts }, { own: [] });
    },
    async app({ name, content }) {
      if (!obstacle && !(await keepFile(name, content))) stale++;
    },
    model(entry) {
      onProgress('Copying the model');
      return restoreModelFile(entry);
    },
    image: async (entry) => void image.push(entry),
    file: restoreFile,
    async pack(entry) {
      renamed.push(...describeRenaming(entry.name, await restorePack(entry)));
      ticks.own.push(await idOfStored(entry));
    },
  });
  if (image.length > 0) {
    onProgress('Checking the Linux image');
    await checkImage(`The Linux image in ${file.name}`, image)
      .then(keepImage)
      .catch((error: unknown) => notes.push(messageOf(error)));
  }
  if (obstacle) return [`The kit's tasks are here. ${obstacle}`, ...renamed, ...notes];
  try {
    await keepParts([...(await keptParts()), ...parts], (fraction) =>
      onProgress('Keeping the app', fraction),
    );
  } catch (error) {
    const cause =
      stale > 0 ? ' The kit is of another version of Benchtop, or damaged, so a connection is needed.' : '';
    return [
      `The kit's tasks are here, but this machine is not ready to work offline.${cause}`,
      messageOf(error),
      ...renamed,
      ...notes,
    ];
  }
  const fetched =
    stale > 0
      ? [`${count(stale, 'file')} of the app did not match this version, and came from the host instead.`]
      : [];
  return [
    notes.length > 0
      ? 'The kit was read, with faults.'
      : 'The kit is in, and this machine is ready for class.',
    ...fetched,
    ...renamed,
    ...notes,
  ];
}
