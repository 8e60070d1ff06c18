// The one whole image that this browser keeps, from a file, a kit or the page's own site.
import { InputError } from '../../../core/errors.ts';
import { isPart, MANIFEST_FILE, type ImageFiles, type ReadImageFile } from './image.ts';

const CACHE = 'benchtop-kept-image';

/** Nothing is ever requested from this address. It is the same in the page and in a worker. */
const keyOf = (path: string): string => `${location.origin}/kept-image/${path}`;

export const readKeptImage: ReadImageFile = async (path) => {
  const response = await caches.match(keyOf(path), { cacheName: CACHE });
  if (!response) throw new Error('The Linux image that this browser kept has been removed or replaced.');
  return new Uint8Array(await response.arrayBuffer());
};

async function replaceImage(files: ImageFiles): Promise<void> {
  const cache = await caches.open(CACHE);
  const before = new Set((await cache.keys()).map(({ url }) => url));
  const after = new Set([...files.keys()].map(keyOf));
  const removeAll = (keys: Set<string>, but: Set<string>): Promise<unknown> =>
    Promise.all([...keys].filter((key) => !but.has(key)).map((key) => cache.delete(key)));
  // Parts are named after their content, so the earlier image works until the manifest is replaced, which comes last.
  const rank = (path: string): number => Number(!isPart(path)) + Number(path === MANIFEST_FILE);
  try {
    for (const [path, content] of [...files].sort(([a], [b]) => rank(a) - rank(b))) {
      if (!isPart(path) || !before.has(keyOf(path))) await cache.put(keyOf(path), new Response(content));
    }
  } catch (cause) {
    await removeAll(after, before);
    throw new InputError('This browser has no room for the Linux image. Free some space, and try again.', {
      cause,
    });
  }
  await removeAll(before, after);
}

/** Keeps an image in place of the earlier one, which stays if that fails. */
export async function keepImage(files: ImageFiles): Promise<void> {
  if (!isSecureContext) throw new InputError('The Linux image needs a page on https or localhost.');
  await navigator.locks.request(CACHE, () => replaceImage(files));
}

export async function removeKeptImage(): Promise<void> {
  await navigator.locks.request(CACHE, () => caches.delete(CACHE));
}
