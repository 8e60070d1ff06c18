import { InputError } from '../core/errors.ts';
import type { PinnedFile } from '../core/pack.ts';
import { readFile, saveFile } from '../store/files.ts';
import { sha256 } from '../lib/digest.ts';
import { pageRules, type DownloadRules } from './download-rules.ts';
import { download } from './download.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Somewhere to look for a file by its hash before downloading it, such as a folder that the user chose. */
export type FileSource = (hash: string) => Promise<Bytes | undefined>;

const pageSources: FileSource[] = [];

export function addFileSource(source: FileSource): void {
  pageSources.push(source);
}

/** By hash. Those who need one file at the same time share its download. */
const underWay = new Map<string, Promise<Bytes>>();

function downloadOnce(file: PinnedFile, rules: DownloadRules): Promise<Bytes> {
  const bytes =
    underWay.get(file.sha256) ?? download(file, rules).finally(() => underWay.delete(file.sha256));
  underWay.set(file.sha256, bytes);
  return bytes;
}

async function fromSources(hash: string, sources: FileSource[]): Promise<Bytes | undefined> {
  for (const source of sources) {
    const bytes = await source(hash);
    if (bytes) return bytes;
  }
  return undefined;
}

/** An official file, from the cache, one of the sources or its addresses. Only the right bytes are returned or cached. */
export async function readPinnedFrom(
  file: PinnedFile,
  sources: FileSource[],
  rules: DownloadRules,
): Promise<Uint8Array> {
  const cached = await readFile(file.sha256);
  if (cached) return cached;

  const found = await fromSources(file.sha256, sources);
  const bytes = found && (await sha256(found)) === file.sha256 ? found : await downloadOnce(file, rules);
  await saveFile(file.sha256, bytes);
  return bytes;
}

/** A file of the user's own, from the cache or from a source that has one with this hash. */
export async function readOwnFile(hash: string): Promise<Uint8Array | undefined> {
  return (await readFile(hash)) ?? fromSources(hash, pageSources);
}

/** An official file, by the sources and the rules that the page was given. */
export function readPinned(file: PinnedFile): Promise<Uint8Array> {
  return readPinnedFrom(file, pageSources, pageRules);
}

/** An official file that is at hand. Nothing is downloaded. */
export async function readStored({ name, sha256 }: PinnedFile): Promise<Uint8Array> {
  const bytes = await readOwnFile(sha256);
  if (!bytes) throw new InputError(`This browser does not have ${name}.`);
  return bytes;
}
