import {
  ERR_UNSUPPORTED_COMPRESSION,
  Uint8ArrayReader,
  ZipReader,
  type Entry,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import { InputError, messageOf } from '../../core/errors.ts';
import { decodeStrictly, guessCodePage } from './code-pages.ts';
import { damaged, encrypted } from './kind.ts';
import { checkUnpacked, MAX_FILES, tooManyFiles } from './limits.ts';

export interface Member {
  /** As the archive has it, so it may point anywhere. */
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

const LINK = 0o120000;
const TYPE_BITS = 0o170000;

/** Windows writes names in the machine's code page, and does not say which. */
function nameReader(entries: Entry[]): (entry: Entry) => string {
  const isUnmarked = (entry: Entry): boolean =>
    !entry.filenameUTF8 && decodeStrictly('utf-8', Uint8Array.of(...entry.rawFilename, 0)) === undefined;
  const unmarked = new Set(entries.filter(isUnmarked));
  const sample = [...unmarked].slice(0, 100).flatMap(({ rawFilename }) => [...rawFilename, 0x20]);
  const encoding = sample.length > 0 ? guessCodePage(Uint8Array.from(sample)) : '';
  // For Latin letters that code page is DOS's, which is also the library's default.
  const isLatin = /125[024]|macintosh/.test(encoding);
  return (entry) =>
    unmarked.has(entry) && !isLatin ? new TextDecoder(encoding).decode(entry.rawFilename) : entry.filename;
}

/** Unpacks into as much room as the entry declares, so that one which lies is stopped there. */
async function unpack(name: string, entry: FileEntry): Promise<Uint8Array> {
  if (entry.encrypted) throw encrypted(name);
  const bytes = new Uint8Array(entry.uncompressedSize);
  let length = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      if (length + chunk.length > bytes.length) throw new Error('it is larger than it declares');
      bytes.set(chunk, length);
      length += chunk.length;
    },
  });
  try {
    await entry.getData(sink, { useWebWorkers: false, checkSignature: true });
  } catch (error) {
    if (messageOf(error) === ERR_UNSUPPORTED_COMPRESSION)
      throw new InputError(
        `${name} uses a compression method other than Deflate. Save it as an ordinary zip.`,
      );
    throw damaged(name, `${entry.filename} cannot be unpacked (${messageOf(error)})`);
  }
  return bytes;
}

/** Lists a zip's files, without folders and links. Nothing is unpacked until it is read. */
export async function openZip(name: string, bytes: Uint8Array): Promise<Member[]> {
  const entries: Entry[] = [];
  try {
    const reader = new ZipReader(new Uint8ArrayReader(bytes), {
      strictness: 'tolerant',
      filenameValidation: 'tolerant',
    });
    for await (const entry of reader.getEntriesGenerator()) {
      if (entries.push(entry) > 2 * MAX_FILES) break;
    }
  } catch (error) {
    if (/encrypt/i.test(messageOf(error))) throw encrypted(name);
    throw damaged(name, `it is cut off, or is not a whole zip (${messageOf(error)})`);
  }
  const files = entries.filter(
    (entry): entry is FileEntry => !entry.directory && ((entry.unixMode ?? 0) & TYPE_BITS) !== LINK,
  );
  if (files.length > MAX_FILES || entries.length > 2 * MAX_FILES) throw tooManyFiles(name);
  checkUnpacked(
    name,
    files.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
  );
  const nameOf = nameReader(files);
  return files.map((entry) => ({
    path: nameOf(entry).replaceAll('\\', '/'),
    size: entry.uncompressedSize,
    read: () => unpack(name, entry),
  }));
}
