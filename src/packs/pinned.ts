import { InputError } from '../core/errors.ts';
import type { PinnedFile } from '../core/pack.ts';
import { readFile, saveFile } from '../store/files.ts';
import { sha256 } from '../lib/digest.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Somewhere to look for a file by its hash before downloading it, such as a folder that the user chose. */
export type FileSource = (hash: string) => Promise<Bytes | undefined>;

const DOWNLOAD_MS = 120_000;
const HTML_START = /^\s*<(?:!doctype html|html|head|body|!--)/i;
const BY_HAND = 'Or get the file yourself, and drop it on the page or name its folder with --data.';

const pageSources: FileSource[] = [];

export function addFileSource(source: FileSource): void {
  pageSources.push(source);
}

interface DownloadRules {
  /** If true, a file that is not at hand is an error, and no request is made. */
  offline?: boolean;
  /** Called with a message before each download starts. */
  announce?(text: string): void;
}

let pageRules: DownloadRules = {};

export function configureDownloads(given: DownloadRules): void {
  pageRules = given;
}

export function looksLikeHtml(bytes: Uint8Array): boolean {
  return HTML_START.test(new TextDecoder().decode(bytes.subarray(0, 200)));
}

async function download({ name, url }: PinnedFile, rules: DownloadRules): Promise<Bytes> {
  if (rules.offline) {
    throw new InputError(
      `${name} is in no --data folder and not in the cache, and --offline forbids a download. Get it from ${url}, and name its folder with --data.`,
    );
  }
  rules.announce?.(`Downloading ${name} from ${url}, as it is in no --data folder and not in the cache.`);
  const failure = (cause: string): Error =>
    new InputError(`${name} could not be downloaded from ${url}: ${cause}. Check the connection. ${BY_HAND}`);
  let response: Response;
  try {
    response = await fetch(url, {
      credentials: 'omit',
      cache: 'no-store',
      signal: AbortSignal.timeout(DOWNLOAD_MS),
    });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {
    throw failure('no whole answer came');
  }
  throw failure(`the server answered ${response.status}`);
}

async function fromSources(hash: string, sources: FileSource[]): Promise<Bytes | undefined> {
  for (const source of sources) {
    const bytes = await source(hash);
    if (bytes) return bytes;
  }
  return undefined;
}

/** An official file, from the cache, one of the sources or its address. Only the right bytes are returned or cached. */
export async function readPinnedFrom(
  file: PinnedFile,
  sources: FileSource[],
  rules: DownloadRules,
): Promise<Uint8Array> {
  const cached = await readFile(file.sha256);
  if (cached) return cached;

  const bytes = (await fromSources(file.sha256, sources)) ?? (await download(file, rules));
  const hash = await sha256(bytes);
  if (hash !== file.sha256) {
    const cause = looksLikeHtml(bytes)
      ? 'an HTML page came in place of the data. A Wi-Fi login or a filter may be in the way'
      : `its sha256 is ${hash}, not ${file.sha256}`;
    throw new InputError(`${file.name} was refused: ${cause}. Try again. ${BY_HAND}`);
  }
  await saveFile(hash, bytes);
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
