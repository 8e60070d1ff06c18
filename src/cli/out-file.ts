import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';

/**
 * The run file on disk. It is valid after every episode, and an existing file is not replaced until the run has
 * begun.
 */
export class OutFile {
  readonly #draft: string;

  constructor(
    readonly file: string,
    flag = '--out',
  ) {
    this.#draft = `${file}.${process.pid}.part`;
    if (existsSync(file) && !statSync(file).isFile())
      throw new InputError(`${flag}: ${file} is not a plain file.`);
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(this.#draft, '');
      rmSync(this.#draft);
    } catch (error) {
      throw new InputError(`${flag}: ${file} cannot be written (${messageOf(error)}).`);
    }
  }

  /** Replaces the content atomically, by writing a temporary file and renaming it. */
  replace(lines: string[]): void {
    const draft = openSync(this.#draft, 'w');
    for (const line of lines) appendFileSync(draft, line);
    closeSync(draft);
    renameSync(this.#draft, this.file);
  }

  append(line: string): void {
    appendFileSync(this.file, line);
  }
}
