import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { APP_FOLDER } from '../../src/cli/server.ts';

const BASE = '/school/benchtop/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * The plainest of hosts: the build under a sub-path, with no header but the type, and nothing for the HTTP cache.
 * `host.change(name, bytes)` may give other content for a file, or `undefined` to remove it.
 */
export async function startStaticHost() {
  const host = { requests: [], change: (_name, bytes) => bytes };
  const server = createServer(async ({ url }, response) => {
    const name = url.startsWith(BASE) ? url.slice(BASE.length) || 'index.html' : 'outside';
    host.requests.push(name);
    const bytes = host.change(name, await readFile(path.join(APP_FOLDER, name)).catch(() => undefined));
    if (bytes)
      response.writeHead(200, { 'content-type': TYPES[path.extname(name)] ?? 'application/octet-stream' });
    else response.writeHead(404);
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return Object.assign(host, {
    stop,
    url: `http://localhost:${port}${BASE}`,
    lanUrl: `http://school.test:${port}${BASE}`,
  });
}
