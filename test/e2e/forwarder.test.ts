import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runScript, scratchFolder, withResolvers } from '../support/app.ts';
import { chatAnswer, startChatServer } from '../support/mock-server.ts';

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
