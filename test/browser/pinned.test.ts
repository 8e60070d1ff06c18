import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../../src/lib/digest.ts';
import { configureDownloads } from '../../src/packs/download-rules.ts';
import { readPinned } from '../../src/packs/pinned.ts';
import { readFile } from '../../src/store/files.ts';

const encode = (text) => new TextEncoder().encode(text);
const serve = (text) => URL.createObjectURL(new Blob([text]));

test('a download with the right hash is cached, and not fetched again', async () => {
  const file = { name: 'good.jsonl', url: serve('good'), sha256: await sha256(encode('good')) };
  expect(await readPinned(file)).toEqual(encode('good'));
  URL.revokeObjectURL(file.url);
  expect(await readPinned(file)).toEqual(encode('good'));
});

test.each([
  [
    'other bytes',
    serve('tampered'),
    /tasks\.jsonl could not be downloaded from \S+ its sha256 is \w{64}, not \w{64}/,
  ],
  ['a login page', serve('<!DOCTYPE html><title>Wi-Fi</title>'), /an HTML page came in place of the data/],
  ['no answer', 'blob:gone', /could not be downloaded.*--data/],
])('%s is refused and not cached', async (_name, url, message) => {
  const hash = await sha256(encode('wanted'));
  await expect(readPinned({ name: 'tasks.jsonl', url, sha256: hash })).rejects.toThrow(message);
  expect(await readFile(hash)).toBeUndefined();
});

test('a download is announced, and offline only a cached file can be had', async () => {
  const bytes = encode(`${Math.random()}`);
  const file = {
    name: 'game.json',
    url: URL.createObjectURL(new Blob([bytes])),
    sha256: await sha256(bytes),
  };
  const told = [];
  const announce = (text) => told.push(text);
  onTestFinished(() => configureDownloads({}));

  configureDownloads({ offline: true, announce });
  await expect(readPinned(file)).rejects.toThrow(
    /^game.json is in no --data folder.*--offline forbids a download/,
  );
  configureDownloads({ announce });
  await readPinned(file);
  configureDownloads({ offline: true, announce });
  expect(await readPinned(file)).toEqual(bytes);
  expect(told).toEqual([expect.stringContaining(`Downloading game.json from ${file.url}`)]);
});
