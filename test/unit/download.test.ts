import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { readMirror } from '../../src/packs/download-rules.ts';
import { download } from '../../src/packs/download.ts';

let asked = [];
let answer;
const server = createServer((request, response) => {
  asked.push(request.url);
  answer(request.url, response);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const host = `127.0.0.1:${server.address().port}`;
afterAll(() => void server.close().closeAllConnections());
afterEach(() => {
  asked = [];
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const sha256 = createHash('sha256').update('right').digest('hex');
const pin = (path, ...others) => ({
  name: path,
  url: `http://${host}/${path}`,
  otherUrls: others.map((other) => `http://${host}/${other}`),
  sha256,
});
const text = async (file, rules = {}) => new TextDecoder().decode(await download(file, rules));

test('six files are downloaded at a time', async () => {
  const held = [];
  answer = (_path, response) => held.push(response);
  const requests = vi.fn(fetch);
  vi.stubGlobal('fetch', requests);
  const all = Promise.all(Array.from({ length: 20 }, (_, index) => text(pin(`${index}`))));
  await expect.poll(() => held.length).toBe(6);
  expect(requests).toHaveBeenCalledTimes(6);
  answer = (_path, response) => response.end('right');
  held.forEach((response) => response.end('right'));
  expect(await all).toEqual(Array(20).fill('right'));
});

test('a busy server and a broken connection are tried again, and a missing file is not', async () => {
  answer = (path, response) => {
    const tries = asked.filter((other) => other === path).length;
    if (path === '/gone') response.writeHead(404).end();
    else if (path === '/busy' || tries === 1) response.writeHead(503).end();
    else if (tries === 2)
      response.writeHead(200, { 'Content-Length': 5 }).write('ri', () => response.destroy());
    else response.end('right');
  };
  await Promise.all([
    expect(text(pin('shaky'))).resolves.toBe('right'),
    expect(text(pin('gone', 'busy'))).rejects.toThrow(/gone: the server answered 404; nor .*busy: .* 503/),
  ]);
  expect(asked.sort().join('')).toBe('/busy/busy/busy/gone/shaky/shaky/shaky');
});

test('the mirror is asked first, then each address, and offline only the mirror', async () => {
  answer = (path, response) => response.end(path === '/second' ? 'right' : 'wrong');
  const mirror = readMirror(` http://${host}/copies`);
  expect(await text(pin('first', 'second'), { mirror })).toBe('right');
  await expect(text(pin('second'), { mirror, offline: true })).rejects.toThrow(/its sha256 is/);
  expect(asked).toEqual([`/copies/${host}/first`, '/first', '/second', `/copies/${host}/second`]);
});

test('a silent host is given up by the files that wait, and asked again by a later one', async () => {
  vi.useFakeTimers();
  const silent = vi.fn((_url, { signal }) => new Promise((_, reject) => (signal.onabort = reject)));
  vi.stubGlobal('fetch', silent);
  const all = Promise.allSettled(Array.from({ length: 109 }, (_, index) => text(pin(`${index}`))));
  await vi.runAllTimersAsync();
  for (const { reason } of await all) expect(reason.message).toContain('nothing came for 30 s');
  expect(silent.mock.calls.length).toBeLessThan(12);
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.setSystemTime(Date.now() + 3_600_000);
  answer = (_path, response) => response.end('right');
  expect(await text(pin('later'))).toBe('right');
});

test.each([
  '',
  'example.org',
  'ftp://example.org',
  'https://me:secret@example.org',
  'https://example.org/?a',
])('%j is no mirror', (typed) => expect(() => readMirror(typed)).toThrow(/^The mirror must be/));
