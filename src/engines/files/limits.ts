import { InputError } from '../../core/errors.ts';
import { withinFairly } from '../../lib/fair-timer.ts';
import { count } from '../../lib/words.ts';

const MB = 2 ** 20;

/** The size of one file that is read, or that code writes. */
export const MAX_FILE_BYTES = 50 * MB;
/** The total size that one archive or Office document may unpack to. */
export const MAX_UNPACKED_BYTES = 200 * MB;
/** The total size of the files that code or a command may leave behind. */
export const MAX_WORKSPACE_BYTES = 256 * MB;
/** The number of files in one archive, or in a workspace. */
export const MAX_FILES = 5000;
export const MAX_PATH_LENGTH = 1000;
/** The XML that is parsed for one Office document. */
export const MAX_XML_BYTES = 64 * MB;
/** The cells of all of a workbook's sheets, with the empty ones between them. */
export const MAX_CELLS = 5_000_000;
/** The length of the text that is extracted from one document. */
export const MAX_TEXT_LENGTH = 50_000_000;
export const MAX_PDF_PAGES = 2000;
/** The pixels of one picture, or of one frame of a video. */
export const MAX_PIXELS = 50_000_000;
export const MAX_FRAMES = 32;
/** The time that a library gets for one PDF, picture or video. */
export const MAX_READ_SECONDS = 60;

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;

export function checkSize(name: string, bytes: Uint8Array): void {
  if (bytes.length > MAX_FILE_BYTES)
    throw new InputError(`${name} is larger than ${megabytes(MAX_FILE_BYTES)}, the limit for a file.`);
}

export function checkUnpacked(name: string, size: number): void {
  if (size > MAX_UNPACKED_BYTES)
    throw new InputError(`${name} unpacks to more than ${megabytes(MAX_UNPACKED_BYTES)}, the limit.`);
}

export const tooManyFiles = (name: string): InputError =>
  new InputError(`${name} holds more than ${MAX_FILES} files, the limit.`);

export function checkTextLength(name: string, length: number): void {
  if (length > MAX_TEXT_LENGTH)
    throw new InputError(`${name} holds more than ${count(MAX_TEXT_LENGTH, 'character')}, the limit.`);
}

export function checkPixels(name: string, width: number, height: number): void {
  if (width * height > MAX_PIXELS)
    throw new InputError(
      `${name} is ${width} by ${height} pixels, and the limit is ${count(MAX_PIXELS, 'pixel')}.`,
    );
}

/** Rejects when work in a worker or a codec takes too long. The caller must then end that work. */
export async function inTime<T>(name: string, work: Promise<T>): Promise<T> {
  const done = await withinFairly(Promise.all([work]), MAX_READ_SECONDS * 1000);
  if (!done) throw new InputError(`${name} could not be read within ${MAX_READ_SECONDS} s, the limit.`);
  return done[0];
}

export function checkCells(name: string, cells: number): void {
  if (cells > MAX_CELLS)
    throw new InputError(`${name} spans more than ${count(MAX_CELLS, 'cell')}, the limit.`);
}
