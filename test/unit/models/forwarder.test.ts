import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Forwarder } from '../../../src/cli/forwarder.ts';
import { fetchForwarded } from '../../../src/models/servers/forwarding.ts';
import { startMockServer } from '../../support/mock-server.ts';

afterEach(() => vi.unstubAllGlobals());

/** Joins the page's side to the launcher's, as the browser's pipe does. */
function forward(onlyTo) {
  const forwarder = new Forwarder(onlyTo?.map((url) => new URL(url)));
  const deliver = async (piece) => globalThis.fromForwarder(JSON.parse(JSON.stringify(piece)));
  vi.stubGlobal('toForwarder', (json) => forwarder.take(JSON.parse(json), deliver));
  onTestFinished(() => forwarder.close());
  return forwarder;
}

async function serve(routes) {
  const server = await startMockServer(routes);
  onTestFinished(server.close);
  return { ...server, ask: (init = {}) => fetchForwarded(new URL(`${server.url}/a`), init) };
}

test.each([
  ['a refusal', { status: 429, headers: { 'retry-after': '3' }, text: 'Wait.' }],
  ['an answer with no body', { status: 204 }],
  ['a long text that is split inside its letters', { text: '汉😀'.repeat(200_000) }],
  ['a gzipped answer', { headers: { 'content-encoding': 'gzip' }, text: gzipSync('汉'.repeat(99_999)) }],
  ['an answer in Brotli', { headers: { 'content-encoding': 'br' }, text: brotliCompressSync('汉') }],
  ['a stream', { events: ['a', 'b', '[DONE]'] }],
])('%s comes as it does from fetch', async (_, answer) => {
  forward();
  const { ask, url, requests } = await serve({ '/a': answer });
  const init = { method: 'POST', headers: { authorization: 'Bearer k' }, body: '{"a":"汉"}' };
  const read = async (response) => [
    response.status,
    response.headers.get('retry-after'),
    await response.text(),
  ];
  expect(await read(await ask(init))).toEqual(await read(await fetch(`${url}/a`, init)));
  expect(requests[0]).toMatchObject({ method: 'POST', headers: init.headers, body: { a: '汉' } });
});

test('a broken connection is a TypeError, before the answer and within it', async () => {
  forward();
  const { ask } = await serve({ '/a': [{ ending: 'cut' }, { text: 'Half', ending: 'cut' }] });
  await expect(ask()).rejects.toThrow(TypeError);
  await expect((await ask()).text()).rejects.toThrow(TypeError);
});

test('a request that fails on a kept connection is sent again on a new one', async () => {
  forward();
  const { ask } = await serve({ '/a': [{ text: 'One.' }, { ending: 'cut' }, { text: 'Two.' }] });
  expect(await (await ask()).text()).toBe('One.');
  await new Promise(setImmediate);
  expect(await (await ask()).text()).toBe('Two.');
});

test('but only once, however many connections are kept', async () => {
  forward();
  const { ask, posts } = await serve({ '/a': ({ body }) => (body ? { ending: 'cut' } : { text: 'Yes.' }) });
  await Promise.all(Array.from({ length: 5 }, async () => (await ask()).text()));
  await new Promise(setImmediate);
  await expect(ask({ method: 'POST', body: '1' })).rejects.toMatchObject({ cause: 'socket hang up' });
  expect(posts()).toHaveLength(2);
});

test('closing ends the open requests, and sends none again', async () => {
  const forwarder = forward();
  const { ask, requests } = await serve({ '/a': [{ text: 'One.' }, { ending: 'stall' }] });
  await (await ask()).text();
  await new Promise(setImmediate);
  const asked = ask();
  await expect.poll(() => requests).toHaveLength(2);
  forwarder.close();
  await expect(asked).rejects.toThrow(TypeError);
  expect(requests).toHaveLength(2);
});

test('an answer that has come whole can be dropped unread', async () => {
  forward();
  const { ask } = await serve({ '/a': { text: 'All.' } });
  for (let round = 0; round < 20; round++) await (await ask()).body.cancel();
  expect(await (await ask()).text()).toBe('All.');
});

test('a name under localhost is this machine', async () => {
  forward();
  const { url, requests } = await serve({ '/a': { text: 'Here.' } });
  const named = new URL(`${url.replace('127.0.0.1', 'llm.localhost')}/a`);
  expect(await (await fetchForwarded(named, {})).text()).toBe('Here.');
  expect(requests[0].headers.host).toBe(named.host);
});

test.each([{ ending: 'stall' }, { text: 'a', endless: { text: 'a' } }])(
  'an abort closes the connection of %j',
  async (answer) => {
    forward();
    const { ask, requests } = await serve({ '/a': answer });
    const stop = new AbortController();
    const text = ask({ signal: stop.signal }).then((response) => response.text());
    await expect.poll(() => requests).toMatchObject([{ closed: false }]);
    stop.abort(new Error('Enough.'));
    await expect(text).rejects.toThrow('Enough.');
    await expect.poll(() => requests).toMatchObject([{ closed: true }]);
  },
);

test('a redirect is followed unless that is forbidden, and offline only to the given servers', async () => {
  const other = await serve({ '/a': { text: 'There.' } });
  const given = await serve({ '/a': { status: 307, headers: { location: `${other.url}/a` } } });
  forward([given.url]);
  await expect(given.ask()).rejects.toThrow(TypeError);
  forward();
  expect((await given.ask({ redirect: 'manual' })).status).toBe(307);
  expect(other.requests).toEqual([]);
  expect(await (await given.ask()).text()).toBe('There.');
});

test('a redirect in a circle ends', async () => {
  forward();
  const { ask } = await serve({ '/a': { status: 308, headers: { location: '/a' } } });
  await expect(ask()).rejects.toThrow('too many redirects');
});
