import {
  appendFileSync,
  closeSync,
  fchmodSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { beside, lockFile, type Lock } from './file-lock.ts';

/** The one spelling of a path. A link is followed even if its target does not exist yet. */
function realPath(file: string): string {
  if (statSync(file, { throwIfNoEntry: false })) return realpathSync.native(file);
  const folder = realpathSync.native(path.dirname(file));
  return lstatSync(file, { throwIfNoEntry: false })
    ? realPath(path.resolve(folder, readlinkSync(file)))
    : path.join(folder, path.basename(file));
}

/** A file that the launcher writes. It is valid after every write, even one that fails. */
export class OutFile {
  readonly path: string;
  /** After a write has failed, no other is tried: the file may not be the one that the next line belongs in. */
  #failure?: unknown;

  constructor(
    readonly name: string,
    flag = '--out',
  ) {
    try {
      mkdirSync(path.dirname(name), { recursive: true });
      this.path = statSync(name, { throwIfNoEntry: false })?.isFile() === false ? '' : realPath(name);
      if (this.path) {
        writeFileSync(beside(this.path, 'part'), '');
        rmSync(beside(this.path, 'part'));
      }
    } catch (error) {
      throw new InputError(`${flag}: ${name} cannot be written (${messageOf(error)}).`);
    }
    if (!this.path) throw new InputError(`${flag}: ${name} is not a plain file.`);
  }

  /** Refuses if another launcher is writing the file, and keeps others from it until the lock is released. */
  lock(signal?: AbortSignal): Promise<Lock> {
    return lockFile(this.path, this.name, signal).catch((error: unknown) => this.#fail(error));
  }

  /** Replaces the content atomically, by writing a temporary file and renaming it. */
  replace(parts: Iterable<string | Uint8Array>): void {
    const draft = beside(this.path, 'part');
    this.#attempt(
      () => {
        writeParts(draft, parts, this.#mode());
        renameSync(draft, this.path);
      },
      () => rmSync(draft, { force: true }),
    );
  }

  /** Writes a working file that goes when the lock is released, and gives its path. */
  writeBeside(parts: Iterable<string>): string {
    const file = beside(this.path, 'resume');
    this.#attempt(() => writeParts(file, parts, this.#mode()));
    return file;
  }

  /** Adds the whole line or nothing, and gives the byte at which it starts. */
  append(line: string): number {
    let size = 0;
    this.#attempt(() => ({ size } = statSync(this.path)));
    this.#attempt(
      () => appendFileSync(this.path, line),
      () => truncateSync(this.path, size),
    );
    return size;
  }

  /** What takes the file's place, or holds its content, gets its permissions. */
  #mode(): number | undefined {
    return statSync(this.path, { throwIfNoEntry: false })?.mode;
  }

  #attempt(write: () => void, undo?: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      write();
    } catch (error) {
      try {
        undo?.();
      } finally {
        this.#fail(error);
      }
    }
  }

  #fail(error: unknown): never {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const cause =
      code === 'ENOSPC' || code === 'EDQUOT'
        ? ', because the disk is full. Make room on it.'
        : ` (${messageOf(error)}).`;
    throw (this.#failure = syscall ? new Error(`${this.name} cannot be written${cause}`) : error);
  }
}

export function writeParts(file: string, parts: Iterable<string | Uint8Array>, mode?: number): void {
  const handle = openSync(file, 'w');
  try {
    // Some file systems refuse any change of mode, and give all files the same one.
    if (mode !== undefined && mode !== fstatSync(handle).mode) fchmodSync(handle, mode);
    for (const part of parts) appendFileSync(handle, part);
  } finally {
    closeSync(handle);
  }
}
