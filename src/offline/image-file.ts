import pLimit from 'p-limit';
// A Linux image as one file, or as entries of a kit. This runs in the page and in Node.
import { InputError, messageOf } from '../core/errors.ts';
import {
  contentsOf,
  isPart,
  MANIFEST_FILE,
  nameOf,
  parseManifest,
  partPath,
  type ImageFiles,
  type ReadImageFile,
} from '../engines/shell/linux/image.ts';
import { MAX_IMAGE_BYTES } from '../lib/limits.ts';
import { readBundle, writeBundle, type BundleEntry } from '../store/bundle.ts';

const AT_ONCE = 6;

const bytesOf = async (content: Blob): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await content.arrayBuffer());

/** Reads every file of an image, its notices included. */
export async function collectImage(
  read: ReadImageFile,
  onProgress?: (fraction: number) => void,
): Promise<ImageFiles> {
  const manifest = await read(MANIFEST_FILE);
  const paths = contentsOf(parseManifest(manifest));
  const limit = pLimit(AT_ONCE);
  let done = 0;
  async function readPart(path: string): Promise<[string, Blob]> {
    const content = new Blob([await read(path)]);
    onProgress?.(++done / paths.length);
    return [path, content];
  }
  onProgress?.(0);
  try {
    const parts = await Promise.all(paths.map((path) => limit(readPart, path)));
    return new Map([[MANIFEST_FILE, new Blob([manifest])], ...parts]);
  } finally {
    limit.clearQueue();
  }
}

export function readerOf(files: ImageFiles): ReadImageFile {
  return async (path) => {
    const content = files.get(path);
    if (!content) throw new Error(`The Linux image has no ${path}.`);
    return bytesOf(content);
  };
}

/** A part's name is its hash. Every other file is given one. */
export function imageEntries(files: ImageFiles): Promise<BundleEntry[]> {
  return Promise.all(
    [...files].map(async ([name, content]) => ({
      kind: 'image',
      name,
      content,
      about: isPart(name) ? undefined : { hash: await nameOf(await bytesOf(content)) },
    })),
  );
}

export async function writeImageFile(files: ImageFiles): Promise<Blob> {
  return writeBundle('benchtop-image', await imageEntries(files));
}

export function checkImageSize(name: string, bytes: number): void {
  if (bytes > MAX_IMAGE_BYTES)
    throw new InputError(`${name} is over ${MAX_IMAGE_BYTES / 2 ** 20} MiB, too large for a Linux image.`);
}

/** Gives the image that the entries hold, if all of it is there, undamaged, and made for this version. */
export async function checkImage(source: string, entries: BundleEntry[]): Promise<ImageFiles> {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const files: ImageFiles = new Map();
  async function take(path: string): Promise<Uint8Array<ArrayBuffer>> {
    const entry = byName.get(path);
    if (!entry) throw new InputError(`${source} is incomplete: it lacks ${path}. Copy it again.`);
    checkImageSize(source, entry.content.size);
    const bytes = await bytesOf(entry.content);
    const hash = await nameOf(bytes);
    if (isPart(path) ? partPath(hash) !== path : hash !== entry.about?.hash)
      throw new InputError(`${source} is damaged in ${path}. Copy it again.`);
    files.set(path, entry.content);
    return bytes;
  }

  const manifest = await take(MANIFEST_FILE);
  let paths: string[];
  try {
    paths = contentsOf(parseManifest(manifest));
  } catch (error) {
    throw new InputError(`${source} cannot be used. ${messageOf(error)}`);
  }
  for (const path of paths) await take(path);
  return files;
}

export async function readImageFile(file: File): Promise<ImageFiles> {
  const { entries, lost } = await readBundle('benchtop-image', file);
  checkImageSize(file.name, file.size);
  if (lost.length > 0) throw new InputError(`${file.name} is cut off. Copy it again.`);
  return checkImage(file.name, entries);
}
