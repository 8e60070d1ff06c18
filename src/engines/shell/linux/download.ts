import { isPart, nameOf, partPath, type ReadImageFile } from './image.ts';

const CACHE = 'benchtop-image';
const ATTEMPTS = 3;
const TIMEOUT_MS = 600_000;

type Bytes = Uint8Array<ArrayBuffer>;

async function download(url: URL, attemptsLeft = ATTEMPTS): Promise<Bytes> {
  let response: Response;
  try {
    response = await fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    if (attemptsLeft > 1) return download(url, attemptsLeft - 1);
    throw new Error(
      `Cannot reach ${url}. Check the address, and that its server allows this origin (CORS).`,
      {
        cause,
      },
    );
  }
  if (response.status >= 500 && attemptsLeft > 1) return download(url, attemptsLeft - 1);
  throw new Error(
    `No Linux image at ${url} (HTTP ${response.status}). Drop an image file on the page, build one with "npm run image", or choose the lite engine.`,
  );
}

/** Reads an image from a web folder, and keeps what it has read for offline use where storage allows. */
export function imageAt(folder: string): ReadImageFile {
  const base = folder.endsWith('/') ? folder : `${folder}/`;
  const opened = caches.open(CACHE).catch(() => undefined);

  async function recall(url: URL): Promise<Bytes | undefined> {
    const response = await (await opened)?.match(url);
    return response && new Uint8Array(await response.arrayBuffer());
  }

  async function keep(url: URL, bytes: Bytes): Promise<void> {
    // A failure to cache is ignored. If storage is full, the file is only downloaded again.
    await (await opened)?.put(url, new Response(bytes)).catch(() => undefined);
  }

  /** The manifest and the notices keep their names when the image changes, so the cache is only for offline use. */
  async function readFresh(url: URL): Promise<Bytes> {
    try {
      const bytes = await download(url);
      await keep(url, bytes);
      return bytes;
    } catch (error) {
      const offline = error instanceof Error && error.cause !== undefined;
      const kept = offline && (await recall(url));
      if (kept) return kept;
      throw error;
    }
  }

  return async (path) => {
    const url = new URL(path, base);
    if (!isPart(path)) return readFresh(url);
    const kept = await recall(url);
    if (kept) return kept;
    const bytes = await download(url);
    if (partPath(await nameOf(bytes)) !== path) {
      throw new Error(`${url} is damaged. Copy the whole image folder to the server again.`);
    }
    void keep(url, bytes);
    return bytes;
  };
}
