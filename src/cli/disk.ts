import { createHash } from 'node:crypto';
import { createReadStream, existsSync, statSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { decodeFile } from '../lib/decode.ts';
import { MAX_PACK_BYTES, MAX_RUN_FILE_BYTES } from '../lib/limits.ts';
import { InputError } from '../core/errors.ts';
import type { TextFile } from '../core/pack.ts';
import { tell } from './terminal.ts';

const PASSED_OVER = ['.git', 'node_modules'];

export function hasContent(file: string): boolean {
  return existsSync(file) && statSync(file).size > 0;
}

export function isFolder(target: string): boolean {
  return existsSync(target) && statSync(target).isDirectory();
}

export async function readTextFile(file: string): Promise<TextFile> {
  const entry = await stat(file).catch(() => undefined);
  if (!entry?.isFile()) throw new InputError(`There is no file ${file}.`);
  if (entry.size > MAX_RUN_FILE_BYTES)
    throw new InputError(
      `${file} is larger than ${MAX_RUN_FILE_BYTES / 2 ** 20} MB, the limit for anything but a run file in UTF-8.`,
    );
  const { notes, ...decoded } = await decodeFile(file, await readFile(file));
  notes.forEach(tell);
  return decoded;
}

async function* walk(target: string, seen: Set<string>): AsyncGenerator<{ file: string; size: number }> {
  const entry = await stat(target).catch(() => undefined);
  if (entry?.isFile()) yield { file: target, size: entry.size };
  if (!entry?.isDirectory()) return;
  // A symbolic link can point to a parent folder, which would make the walk endless.
  const real = await realpath(target);
  if (seen.has(real)) return;
  seen.add(real);
  for (const name of (await readdir(target)).sort()) {
    if (!PASSED_OVER.includes(name)) yield* walk(path.join(target, name), seen);
  }
}

/** The file itself, or all files at any depth of a folder. */
export async function listFiles(target: string): Promise<string[]> {
  const files: string[] = [];
  for await (const { file } of walk(target, new Set())) files.push(file);
  return files;
}

/** The paths of the files in some folders, by sha256. */
export async function indexByHash(folders: string[]): Promise<Map<string, string>> {
  const index = new Map<string, string>();
  for (const folder of folders) {
    for await (const { file, size } of walk(folder, new Set())) {
      // Skips files that are too large to be task files, such as model weights.
      if (size > MAX_PACK_BYTES) continue;
      const hash = createHash('sha256');
      for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
      index.set(hash.digest('hex'), file);
    }
  }
  return index;
}
