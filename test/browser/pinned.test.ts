import { expect, test } from 'vitest';
import { sha256 } from '../../src/packs/digest.ts';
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
  ['other bytes', serve('tampered'), /tasks\.jsonl was refused: its sha256 is \w{64}, not \w{64}/],
  ['a login page', serve('<!DOCTYPE html><title>Wi-Fi</title>'), /an HTML page came in place of the data/],
  ['no answer', 'blob:gone', /could not be downloaded.*--data/],
])('%s is refused and not cached', async (_name, url, message) => {
  const hash = await sha256(encode('wanted'));
  await expect(readPinned({ name: 'tasks.jsonl', url, sha256: hash })).rejects.toThrow(message);
  expect(await readFile(hash)).toBeUndefined();
});
