import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { InputError } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';
import type { JsonRecord } from '../lib/json-records.ts';
import { MAX_RUN_FILE_BYTES } from '../lib/limits.ts';

/** The lines of a UTF-8 file of any size, read one at a time. */

const PIECE_BYTES = 2 ** 20;
const [CR, LF] = [13, 10];

export interface DiskFile {
  name: string;
  path: string;
  /** Shows that the path still leads to the file that was read. */
  inode: number;
}

/** Where a line lies in a file, without its line end. */
export interface Span {
  file: DiskFile;
  start: number;
  end: number;
}

export class NotUtf8Error extends Error {}

function open({ name, path, inode }: DiskFile): number {
  const handle = openSync(path, 'r');
  if (fstatSync(handle).ino === inode) return handle;
  closeSync(handle);
  throw new InputError(`${name} was replaced while it was being read. Try again.`);
}

let reused = Buffer.alloc(0);

/** The bytes last only until the next call, because a new buffer for each line is freed too late. */
export function bytesAt({ file, start, end }: Span): Buffer {
  if (reused.length < end - start) reused = Buffer.allocUnsafe(end - start);
  const handle = open(file);
  try {
    return reused.subarray(0, readSync(handle, reused, 0, end - start, start));
  } finally {
    closeSync(handle);
  }
}

/** Every line, blank ones too. Its bytes last only until the next one is asked for. */
function* splitLines(file: DiskFile): Generator<{ bytes: Buffer; start: number; isEnded: boolean }> {
  const [buffer, handle] = [Buffer.allocUnsafe(PIECE_BYTES), open(file)];
  let [position, start, afterCr] = [0, 0, -1];
  try {
    for (let size; (size = readSync(handle, buffer, { position })) > 0; position += size) {
      const piece = buffer.subarray(0, size);
      const next = (byte: number, from: number): number => piece.indexOf(byte, from) >>> 0;
      let [cr, lf] = [next(CR, 0), next(LF, 0)];
      for (let at; (at = Math.min(cr, lf)) < size;) {
        const end = position + at;
        if (at === cr || end !== afterCr) {
          const bytes =
            start < position ? bytesAt({ file, start, end }) : piece.subarray(start - position, at);
          yield { bytes, start, isEnded: true };
        }
        start = end + 1;
        if (at === cr) [cr, afterCr] = [next(CR, at + 1), start];
        else lf = next(LF, at + 1);
      }
      if (position + size - start > MAX_RUN_FILE_BYTES)
        throw new InputError(
          `${file.name} has a line of more than ${MAX_RUN_FILE_BYTES / 2 ** 20} MB, the limit.`,
        );
    }
    yield { bytes: bytesAt({ file, start, end: position }), start, isEnded: false };
  } finally {
    closeSync(handle);
  }
}

/** The lines that are not blank, as `jsonLines` gives those of a text. It throws a `NotUtf8Error` at one in another encoding. */
export function* jsonLinesIn(file: DiskFile): Generator<JsonRecord & { span: Span }> {
  let number = 0;
  for (const { bytes, start, isEnded } of splitLines(file)) {
    const text = bytes.toString();
    const source = ++number === 1 ? text.replace(/^\uFEFF/, '') : text;
    const place = `${file.name}, line ${number}`;
    // A file may be cut off in the middle of a letter.
    if (!isUtf8(bytes) && (isEnded || parseJson(source) !== undefined)) throw new NotUtf8Error(place);
    if (source.trim()) yield { place, source, span: { file, start, end: start + bytes.length } };
  }
}
