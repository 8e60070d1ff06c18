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
