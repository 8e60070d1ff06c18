import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import sirv from 'sirv';
import type { ReadImageFile } from '../engines/shell/linux/image.ts';

export const APP_FOLDER = path.resolve(import.meta.dirname, '../../dist/app');
/** Where `npm run image` puts the Linux image. */
export const IMAGE_FOLDER = path.resolve(import.meta.dirname, '../../.cache/image');

/** Cross-origin isolation, which threads in WebAssembly need. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
};

/** For the main page, which may hold keys. A `meta` element cannot forbid framing. */
export const UNFRAMED_HEADERS = { 'Content-Security-Policy': "frame-ancestors 'self'" };

/** For the player, which any site may frame, even one that is itself cross-origin isolated. */
export const PLAYER_HEADERS = { 'Cross-Origin-Resource-Policy': 'cross-origin' };
/** Hosts serve a page without its extension too. */
export const PLAYER_PATHS = ['/player.html', '/player'];

/** The page asks for the Linux image and its notices under `/image/` on its own origin. */
const IMAGE_FILE = /^\/image\/(image\.json|NOTICE\.txt|\w+\.tsv|(?:parts|licences)(?:\/\w[\w.+-]*)+)$/;

export interface AppServer {
  url: string;
  close(): Promise<void>;
}

/** Gives the path of the file that answers a request outside the app, if there is one. */
export type FileFinder = (pathname: string) => Promise<string | undefined>;

async function sendFile(file: string, response: ServerResponse): Promise<void> {
  const { size } = await stat(file);
  response.writeHead(200, {
    'Content-Type': 'application/octet-stream',
    'Content-Length': size,
    'Cache-Control': 'no-store',
  });
  await pipeline(createReadStream(file), response);
}

export function imageIn(folder: string): ReadImageFile {
  return (name) => readFile(path.join(folder, name));
}

/** Serves the built page on this machine only. Rejects with the code `EADDRINUSE` if the port is taken. */
export async function serveApp(
  port: number,
  findFile?: FileFinder,
  image = imageIn(IMAGE_FOLDER),
): Promise<AppServer> {
  // `dev` makes sirv look files up on each request, so a rebuild needs no restart.
  const serveStatic = sirv(APP_FOLDER, { dev: true, etag: true });
  const server = createServer((request, response) => {
    const isPlayer = PLAYER_PATHS.includes(request.url?.split('?')[0] ?? '');
    const headers = { ...ISOLATION_HEADERS, ...(isPlayer ? PLAYER_HEADERS : UNFRAMED_HEADERS) };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    serveStatic(request, response, async () => {
      try {
        const ofImage = IMAGE_FILE.exec(request.url ?? '')?.[1];
        const bytes = ofImage && (await image(ofImage).catch(() => undefined));
        const file = await findFile?.(request.url ?? '');
        if (bytes) response.setHeader('Cache-Control', 'no-store').end(bytes);
        else if (file) await sendFile(file, response);
        else response.writeHead(404).end('Not found');
      } catch {
        response.destroy();
      }
    });
  });
  await new Promise<void>((resolve, reject) =>
    server.once('error', reject).listen(port, '127.0.0.1', resolve),
  );
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

export function isPortTaken(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
}
