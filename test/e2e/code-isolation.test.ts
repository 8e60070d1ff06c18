import { createServer } from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveModules } from '../../scripts/serve-modules.ts';
import { ensureBrowser, QUIET_FLAGS } from '../../src/cli/browser.ts';

let app, target, address, browser;
let [arrived, connections] = [new Set(), 0];

beforeAll(async () => {
  const control = {
    name: 'control',
    enforce: 'pre',
    resolveId: (id, from) =>
      id.endsWith('/frame.ts') && from.endsWith('sandbox/worker.ts')
        ? path.resolve('test/support/no-sandbox.ts')
        : null,
  };
  app = await serveModules(['src/engines/code/code-runner.ts'], [control]);
  target = createServer(({ url }, response) => {
    arrived.add(url.slice(1));
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'text/javascript' }).end();
  });
  target.on('connection', () => connections++);
  target.on('upgrade', ({ url }, socket) => {
    arrived.add(url === '/' ? 'python-socket' : url.slice(1));
    socket.destroy();
  });
  await new Promise((resolve) => target.listen(0, '127.0.0.1', resolve));
  address = `http://127.0.0.1:${target.address().port}`;
  browser = await chromium.launch({
    executablePath: ensureBrowser(),
    args: [...QUIET_FLAGS, '--no-proxy-server'],
  });
});
afterAll(async () => {
  await browser?.close();
  await app?.close();
  target?.close().closeAllConnections();
});

const javascript = (target, own) => `
  const attempt = (work) => Promise.resolve().then(work).then(String, ({ name }) => name);
  const ended = (source) => new Promise((resolve) => (source.onerror = source.onmessage = source.onload = resolve));
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const nested = 'fetch("${target}/nested-worker").catch(() => {}).then(() => postMessage(0))';
  new BroadcastChannel('news').postMessage('heard');
  await Promise.all([
    () => fetch('${target}/fetch'),
    () => fetch('${target}/no-cors', { mode: 'no-cors' }),
    () => { const request = new XMLHttpRequest(); request.open('GET', '${target}/xhr'); request.send(); return ended(request) },
    () => ended(new EventSource('${target}/event-source')),
    () => ended(new WebSocket('${target.replace('http', 'ws')}/web-socket')),
    () => import('${target}/import').then(() => 0),
    () => new FontFace('probe', 'url(${target}/font)').load(),
    () => ended(new Worker('data:text/javascript,' + encodeURIComponent(nested))),
  ].map(attempt));
  return {
    database: await attempt(async () => done((await done(indexedDB.open('keys'))).transaction('keys').objectStore('keys').get('key'))),
    cache: await attempt(() => caches.keys().then(() => 'opened')),
    files: await attempt(() => navigator.storage.getDirectory().then(() => 'opened')),
    ownServer: await attempt(() => fetch('${own}').then(() => 'answered')),
    absent: ['document', 'localStorage', 'RTCPeerConnection'].filter((name) => !(name in globalThis)).length,
  }`;

const python = (target) => `
import asyncio, js, urllib.request
from pyodide.http import pyfetch
try: urllib.request.urlopen('${target}/urllib', timeout=0.1)
except Exception: pass
try: await pyfetch('${target}/pyfetch')
except Exception: pass
await asyncio.sleep(0.2)
try: print([entry.name for entry in await js.indexedDB.databases()])
except Exception as error: print(error.name)`;

async function probe(file) {
  [arrived, connections] = [new Set(), 0];
  const page = await browser.newPage();
  await page.goto(app.url + file);
  const found = await page.evaluate(
    async ([javascript, python]) => {
      const opening = indexedDB.open('keys');
      opening.onupgradeneeded = () => opening.result.createObjectStore('keys').put('dummy', 'key');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      let broadcast = 'not heard';
      new BroadcastChannel('news').onmessage = ({ data }) => (broadcast = data);
      const runner = new globalThis.modules.CodeRunner();
      const first = await runner.run({ language: 'javascript', code: javascript, files: new Map() });
      const second = await runner.run({ language: 'python', code: python, files: new Map() });
      return {
        ...JSON.parse(first.value || '{}'),
        python: second.stdout.trim(),
        broadcast,
        errors: first.stderr + second.stderr,
      };
    },
    [javascript(address, app.url), python(address)],
  );
  await page.close();
  return { ...found, arrived: [...arrived].sort().join(' '), connected: connections > 0 };
}

test('control: from an ordinary worker, code reads the storage and reaches the server', async () => {
  expect(await probe('bare.html')).toEqual({
    database: 'dummy',
    python: "['keys']",
    cache: 'opened',
    files: 'opened',
    broadcast: 'heard',
    ownServer: 'answered',
    arrived: 'event-source fetch font import nested-worker no-cors pyfetch python-socket web-socket xhr',
    connected: true,
    absent: 3,
    errors: '',
  });
});

test('from the sandbox, the same code reaches nothing and opens no connection', async () => {
  expect(await probe('')).toEqual({
    database: 'SecurityError',
    python: 'SecurityError',
    cache: 'SecurityError',
    files: 'SecurityError',
    broadcast: 'not heard',
    ownServer: 'TypeError',
    arrived: '',
    connected: false,
    absent: 3,
    errors: '',
  });
});
