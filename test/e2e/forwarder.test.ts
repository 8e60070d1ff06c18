import { request } from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openForwarder } from '../../src/cli/forwarder.ts';
import { runScript, scratchFolder, withResolvers } from '../support/app.ts';
import { chatAnswer, startChatServer, startMockServer } from '../support/mock-server.ts';

test('the launcher sends 16 requests at once to a server that allows no CORS', async () => {
  const all = withResolvers();
  let waiting = 0;
  const server = await startChatServer(
    async ({ body }) => {
      // The server answers no task until it has them all.
      if (JSON.stringify(body).includes('MySQL')) {
        if (++waiting === 16) all.resolve();
        await all.promise;
      }
      return chatAnswer('Action: Answer\nFinal Answer: ["Spoke Light"]');
    },
    { cors: false },
  );
  onTestFinished(server.close);
  const folder = scratchFolder();
  const flags = `--pack db --task dearest-1 --trials 16 --concurrency 16 --offline --model openai:mock --base-url ${server.url}/v1`;
  const { code, stderr } = await runScript(
    'benchtop',
    ['run', ...flags.split(' '), '--out', path.join(folder, 'run.jsonl')],
    { env: { BENCHTOP_CACHE: folder } },
  );
  expect([code, stderr.match(/completed, score 1/g)?.length], stderr).toEqual([0, 16]);
  expect(server.requests.filter(({ headers }) => headers.origin)).toEqual([]);
});

test('the forwarder serves only its page, by its secret name, and offline only the given servers', async () => {
  const [given, other] = await Promise.all([0, 1].map(() => startMockServer({ '/a': { text: 'Here.' } })));
  const page = 'http://localhost:1';
  const forwarder = await openForwarder(page, [new URL(given.url)]);
  onTestFinished(() => Promise.all([given.close(), other.close(), forwarder.close()]));
  const { host, port } = new URL(forwarder.origin.replace('*', 'n0'));
  const statusWith = (changes) =>
    new Promise((resolve) => {
      const headers = { host, origin: page, 'x-benchtop-to': given.url, ...changes };
      request({ host: '127.0.0.1', port, path: '/a', headers }, (answer) =>
        resolve(answer.resume().statusCode),
      )
        .on('error', () => resolve('dropped'))
        .end();
    });
  const tries = [
    {},
    { origin: 'http://localhost:2' },
    { host: `localhost:${port}` },
    { 'x-benchtop-to': other.url },
  ];
  expect(await Promise.all(tries.map(statusWith))).toEqual([200, 403, 403, 'dropped']);
  expect([given.requests.length, other.requests.length]).toEqual([1, 0]);
});
