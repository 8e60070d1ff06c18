import { unzipSync } from 'fflate';
import { InputError, messageOf } from '../core/errors.ts';
import { MAX_CLASS_FILE_BYTES, readHandIn, type HandIn } from './files.ts';

const MAX_ZIP_BYTES = 200 * 2 ** 20;
/** A learning platform's zip may hold the zips that students uploaded. */
const MAX_ZIP_DEPTH = 2;
/** What macOS and Windows add to a folder. */
const CLUTTER = /(?:^|[\\/])(?:__MACOSX[\\/]|\.[^\\/]*$|Thumbs\.db$|desktop\.ini$)|[\\/]$/i;

export interface Received {
  file: string;
  handIn: HandIn;
}

export interface Collected {
  received: Received[];
  /** A sentence for each file that could not be read. */
  problems: string[];
}

/** Reads hand-ins from files and zips. One bad file never stops the others. */
export async function collect(files: Pick<File, 'name' | 'size' | 'arrayBuffer'>[]): Promise<Collected> {
  const [received, problems]: [Received[], string[]] = [[], []];
  let room = MAX_ZIP_BYTES;

  function unzip(name: string, bytes: Uint8Array): [string, Uint8Array][] {
    const filter = ({ name: inner, originalSize }: { name: string; originalSize: number }): boolean => {
      if (CLUTTER.test(inner)) return false;
      const fits = originalSize <= Math.min(MAX_CLASS_FILE_BYTES, room);
      if (fits) room -= originalSize;
      else problems.push(`${name}/${inner} is too large to be unpacked.`);
      return fits;
    };
    try {
      return Object.entries(unzipSync(bytes, { filter }));
    } catch {
      throw new InputError(`${name} is a zip that is cut off or damaged.`);
    }
  }

  function take(name: string, bytes: Uint8Array, depth: number): void {
    try {
      const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b && !/\.(?:docx|xlsx|pptx|od[tsp])$/i.test(name);
      if (!isZip || depth >= MAX_ZIP_DEPTH) received.push({ file: name, handIn: readHandIn(name, bytes) });
      else for (const [inner, content] of unzip(name, bytes)) take(`${name}/${inner}`, content, depth + 1);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }

  for (const file of files.filter(({ name }) => !CLUTTER.test(name))) {
    if (file.size > MAX_ZIP_BYTES)
      problems.push(`${file.name} is larger than ${MAX_ZIP_BYTES / 2 ** 20} MB, the limit.`);
    else take(file.name, new Uint8Array(await file.arrayBuffer()), 0);
  }
  if (received.length + problems.length === 0) problems.push('There are no hand-ins among these files.');
  return { received, problems };
}
