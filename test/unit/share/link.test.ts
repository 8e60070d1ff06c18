import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_UNPACKED_BYTES, packLink, unpackLink } from '../../../src/share/link.ts';
import { packEpisode, packSetUp, unpackShared } from '../../../src/share/shared.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { answer, playDb, QUESTION, upstreamTask } from '../../support/db.ts';
import { replying } from '../../support/play.ts';

const token = await packLink({ text: 'Grüße, 海龟汤 😀', numbers: [1, 2, 3] });

test('any JSON comes back as it went in, through characters that need no escaping', () =>
  fc.assert(
    fc.asyncProperty(fc.jsonValue({ maxDepth: 4, stringUnit: 'binary' }), async (value) => {
      const packed = await packLink(value);
      expect(encodeURIComponent(packed)).toBe(packed);
      expect(JSON.stringify(await unpackLink(packed))).toBe(JSON.stringify(value));
    }),
    { seed: 1, numRuns: 40 },
  ));

test('a link that is cut at any place says so', async () => {
  for (let length = 0; length < token.length; length++)
    await expect(unpackLink(token.slice(0, length))).rejects.toThrow('This link is cut off');
});

test('survives what mail programs add', async () => {
  const wrapped = `${token.slice(0, 20)}\r\n ${token.slice(20)}).`;
  expect(await unpackLink(wrapped)).toEqual(await unpackLink(token));
});

test('names a changed character, a newer version and too large a content', async () => {
  const changed = token.slice(0, 30) + (token[30] === 'A' ? 'B' : 'A') + token.slice(31);
  await expect(unpackLink(changed)).rejects.toThrow('damaged');
  await expect(unpackLink('2.whatever')).rejects.toThrow('version 2, made by a newer Benchtop');
  const large = deflateSync(Buffer.alloc(MAX_UNPACKED_BYTES + 1)).toString('base64url');
  await expect(unpackLink(`1.${large.length}.${large}`)).rejects.toThrow('more than 16 MB');
  await expect(packLink('x'.repeat(MAX_UNPACKED_BYTES))).rejects.toThrow('too large for a link');
  await expect(unpackShared(token)).rejects.toThrow('This link: the field "kind"');
});

test('holds no key and no credentials, wherever a run file had them', async () => {
  const run = newRun(
    configSchema.parse({
      model: {
        spec: 'gguf:https://models.example/m.gguf?token=SECRET',
        baseUrl: 'https://me:SECRET@llm.example/v1',
      },
      packs: [{ id: 'test' }],
      options: { sparql: 'https://graph.example/q?api_key=SECRET' },
      settings: { maxTokens: 99 },
      tokenCap: 5,
      original: { apiKey: 'SECRET', api_key: 'SECRET', headers: { Authorization: 'SECRET' } },
    }),
  );
  const episode = await playDb(upstreamTask(QUESTION), replying(answer('["2"]')));
  const [setUp, shared] = await Promise.all(
    [packSetUp(run), packEpisode(run, episode)].map(async (made) => unpackShared(await made)),
  );
  expect(JSON.stringify([setUp, shared])).not.toContain('SECRET');
  expect(setUp.config).toMatchObject({
    model: { baseUrl: 'https://llm.example/v1' },
    settings: { maxTokens: 99 },
    tokenCap: 5,
  });
  expect(shared.episode).toEqual(episode);
});
