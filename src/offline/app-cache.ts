import { InputError } from '../core/errors.ts';
import { sum } from '../core/statistics.ts';
import { sha256 } from '../lib/digest.ts';
import { CACHE, CORE, FILE_LIST_META, KIT_PAGE, type BuildFile, type FileList } from './file-list.ts';

/** Where the cache notes the parts that the user has asked to keep. */
const CHOICE = 'kept-parts.json';
const AT_ONCE = 4;
/**
 * When a run starts, files up to this size are cached, in case an update removes them from the host. Larger files are
 * libraries' data, which seldom changes.
 */
const CODE_BYTES = 2e6;
/** The tables of text encodings are such data too. They load only when a file is read. */
const DECODER = /\bdecoder-/;
const LOCK = 'build ';

const HOME = new URL('.', document.baseURI).href;
const BUILD = document.querySelector<HTMLMetaElement>(`meta[name=${FILE_LIST_META}]`)?.content;

/** Why this page cannot be kept for offline use, if it cannot. */
export function offlineObstacle(): string | undefined {
  if (!isSecureContext)
    return 'Working offline needs a page on https or localhost, and this one is on plain http.';
  if (!navigator.serviceWorker)
    return 'Working offline needs a service worker, which this browser or its private mode does not allow.';
  return BUILD ? undefined : 'Only a built page can work offline.';
}

let listing: Promise<FileList> | undefined;

export function fileList(): Promise<FileList> {
  listing ??= fetch(HOME + BUILD).then((response) => response.json());
  listing.catch(() => (listing = undefined));
  return listing;
}

export async function filesOf(parts: string[]): Promise<[string, BuildFile][]> {
  return Object.entries(await fileList()).filter(([, file]) =>
    file.parts.some((part) => parts.includes(part)),
  );
}

export async function bytesOf(parts: string[]): Promise<number> {
  return sum((await filesOf(parts)).map(([, { bytes }]) => bytes));
}

export async function readKept(name: string): Promise<Response | undefined> {
  return (await caches.open(CACHE)).match(HOME + name);
}

/**
 * Caches a file of this build. A file with the wrong hash is refused, so neither a kit nor a proxy can bring in
 * foreign code.
 */
export async function keepFile(name: string, content: Blob): Promise<boolean> {
  const known = (await fileList())[name]?.sha256;
  if (known !== (await sha256(new Uint8Array(await content.arrayBuffer())))) return false;
  await (await caches.open(CACHE)).put(HOME + name, new Response(content));
  return true;
}

/** An asset's name holds its hash. Any other file may be another build's. */
const isAsset = (name: string): boolean => name.startsWith('assets/');

async function isKept(name: string, file: BuildFile): Promise<boolean> {
  const kept = await readKept(name);
  if (!kept || isAsset(name)) return kept !== undefined;
  return (await sha256(new Uint8Array(await kept.arrayBuffer()))) === file.sha256;
}

async function keepAll(files: [string, BuildFile][], onProgress?: (fraction: number) => void): Promise<void> {
  const total = sum(files.map(([, { bytes }]) => bytes));
  const queue = [...files];
  let done = 0;
  async function lane(): Promise<void> {
    for (let next; (next = queue.shift());) {
      const [name, file] = next;
      if (!(await isKept(name, file))) {
        const response = await fetch(HOME + name).catch(() => undefined);
        if (!response?.ok || !(await keepFile(name, await response.blob()))) {
          await (await caches.open(CACHE)).delete(HOME + name);
          throw new InputError(
            `${name} did not arrive whole. Check the connection, reload the page, and try again.`,
          );
        }
      }
      onProgress?.((done += file.bytes) / total);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

export async function keptParts(): Promise<string[]> {
  return ((await (await readKept(CHOICE))?.json()) as string[] | undefined) ?? [];
}

async function isPageKept(): Promise<boolean> {
  return (await (await readKept(''))?.text())?.includes(`"${BUILD}"`) ?? false;
}

/** Those of the parts that the user has asked to keep which this build would find whole with no network. */
export async function wholeParts(): Promise<string[]> {
  const parts = offlineObstacle() ? [] : await keptParts();
  if (parts.length === 0 || !(await isPageKept())) return [];
  if (!(await navigator.serviceWorker.getRegistration())?.active) return [];
  const files = await filesOf(parts);
  const urls = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const present = await Promise.all(
    files.map(([name, file]) => (isAsset(name) ? urls.has(HOME + name) : isKept(name, file))),
  );
  const broken = files.flatMap(([, file], index) => (present[index] ? [] : file.parts));
  return broken.includes(CORE) ? [] : parts.filter((part) => !broken.includes(part));
}

/** Makes this build the one that opens offline. */
async function keepPage(): Promise<void> {
  if (await isPageKept()) return;
  const response = await fetch(HOME);
  if (!(await response.clone().text()).includes(`"${BUILD}"`)) {
    throw new InputError('Benchtop has been updated since this page was opened. Reload it, and try again.');
  }
  const cache = await caches.open(CACHE);
  await cache.put(HOME + BUILD, Response.json(await fileList()));
  await cache.put(HOME, new Response(await response.blob()));
}

/**
 * Caches the core and the given parts. The page itself is cached last, so the version that opens offline is always
 * complete.
 */
export async function keepParts(parts: string[], onProgress?: (fraction: number) => void): Promise<void> {
  await navigator.serviceWorker.register('sw.js');
  await navigator.serviceWorker.ready;
  const all = [...new Set([CORE, ...parts])];
  await keepAll(await filesOf(all), onProgress);
  await keepPage();
  await (await caches.open(CACHE)).put(HOME + CHOICE, Response.json(all));
}

/** Prefetches the code that a run may still load, because an update would remove it from the host. */
export async function keepCode(parts: string[]): Promise<void> {
  // The launcher's page needs no service worker, because its files cannot be updated during a run.
  if (offlineObstacle() || 'tellLauncher' in globalThis) return;
  await navigator.serviceWorker.register('sw.js');
  const files = await filesOf([CORE, ...parts]);
  await keepAll(files.filter(([name, { bytes }]) => bytes < CODE_BYTES && !DECODER.test(name)));
}

/** Removes other builds' files, unless a tab still runs one. */
async function prune(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if (held.some(({ name = '' }) => name.startsWith(LOCK + HOME) && name !== LOCK + HOME + BUILD)) return;
  const [cache, files] = await Promise.all([caches.open(CACHE), fileList()]);
  for (const { url } of await cache.keys()) {
    const name = url.slice(HOME.length);
    if (url.startsWith(`${HOME}assets/`) && name !== BUILD && !(name in files)) await cache.delete(url);
  }
}

/**
 * Starts the service worker, and after an update brings what was kept up to date. If nothing was, it keeps enough to
 * import a kit once the network is gone.
 */
export function startOffline(): Promise<void> {
  starting ??= start();
  starting.catch(() => (starting = undefined));
  return starting;
}

let starting: Promise<void> | undefined;

async function catchUp(): Promise<void> {
  const [parts, isCurrent] = [await keptParts(), await isPageKept()];
  const isInstalled = matchMedia('(display-mode: standalone)').matches;
  if (parts.length > 0 ? !isCurrent : isInstalled) return keepParts(parts);
  if (isCurrent) return;
  await (await caches.open(CACHE)).addAll((await filesOf([KIT_PAGE])).map(([name]) => HOME + name));
  await keepPage();
}

async function start(): Promise<void> {
  if (offlineObstacle()) return;
  void navigator.locks.request(LOCK + HOME + BUILD, { mode: 'shared' }, () => new Promise(() => undefined));
  // A fetch costs several times as much once it goes through the service worker, so that starts second.
  await catchUp().finally(() => navigator.serviceWorker.register('sw.js'));
  await navigator.serviceWorker.ready;
  await prune();
}
