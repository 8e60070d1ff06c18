import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../src/cli/main.ts';
import { parseLines, scratchFolder } from '../support/app.ts';
import { answer } from '../support/db.ts';
import { chatAnswer, startChatServer, startMockServer } from '../support/mock-server.ts';

test('experiment writes a file for each pair, and the same command plays only what is missing', async () => {
  const order = [];
  const ollama = await startMockServer({
    '/api/tags': { json: { models: [{ name: 'a' }] } },
    '/api/chat': ({ body }) => {
      order.push(`a at ${body.options.temperature}`);
      return { lines: [{ message: { content: answer('["1"]') }, done: true }] };
    },
    '/api/generate': ({ body }) => (order.push(`unload ${body.model}`), { json: {} }),
  });
  const other = await startChatServer(
    ({ body }) => (order.push(`b at ${body.temperature}`), chatAnswer(answer('["1"]'))),
  );
  onTestFinished(() => Promise.all([ollama.close(), other.close()]));

  const folder = scratchFolder();
  const at = (...parts) => path.join(folder, ...parts);
  const lines = (...parts) => parseLines(readFileSync(at(...parts), 'utf8'));
  const models = [
    { name: 'a', spec: 'ollama:a', baseUrl: ollama.url },
    { name: 'b', spec: 'openai:b', baseUrl: `${other.url}/v1` },
  ];
  const agents = [{ name: 'cold' }, { name: 'warm', temperature: 0.7 }];
  const [printed, told] = ['log', 'error'].map((name) =>
    vi.spyOn(console, name).mockImplementation(() => {}),
  );
  vi.stubEnv('BENCHTOP_CACHE', at('cache'));
  onTestFinished(() => void vi.restoreAllMocks().unstubAllEnvs());
  async function experiment(changes, flags = ['--out', at('out')]) {
    order.length = 0;
    vi.clearAllMocks();
    writeFileSync(at('e.json'), JSON.stringify({ packs: ['db'], limit: 2, models, agents, ...changes }));
    const code = await main(['experiment', at('e.json'), ...flags]);
    return { code, stdout: printed.mock.calls.join('\n'), stderr: told.mock.calls.join('\n') };
  }

  const wrong = await experiment({ models: [models[0], { ...models[1], baseUrl: `${other.url}/nowhere` }] });
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringMatching(/^b: [^]*Nothing was played/m) });
  expect([order, readdirSync(at('out'))]).toEqual([[], []]);

  expect(await experiment()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/a \/ cold[^]*b \/ warm/),
  });
  expect([...new Set(order)]).toEqual(['a at 0', 'a at 0.7', 'unload a', 'b at 0', 'b at 0.7']);
  expect(readdirSync(at('out'))).toEqual([
    'a--cold.jsonl',
    'a--warm.jsonl',
    'b--cold.jsonl',
    'b--warm.jsonl',
  ]);

  // One file is cut off, a model is added in front, and a server that has nothing left to play is gone.
  const whole = readFileSync(at('out', 'b--warm.jsonl'), 'utf8');
  writeFileSync(at('out', 'b--warm.jsonl'), whole.slice(0, -50));
  await ollama.close();
  expect(await experiment({ models: ['reference', ...models] })).toMatchObject({ code: 0 });
  expect(order).toEqual(['b at 0.7']);
  const files = readdirSync(at('out')).map((name) => lines('out', name));
  expect(files.map(({ length }) => length)).toEqual([3, 3, 3, 3, 3, 3]);
  expect(files.map(([{ experiment }]) => experiment.entrant)).toEqual([0, 1, 2, 3, 4, 5]);
  expect(new Set(files.map(([{ experiment }]) => experiment.id)).size).toBe(1);

  const changed = await experiment({ agents: [{ name: 'cold', maxSteps: 2 }] });
  expect(changed).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a--cold.jsonl was made with another set-up'),
  });

  const again = await experiment({ models: ['reference', models[1]], agents: [agents[1]] }, [
    '--out',
    at('again'),
    '--failures-of',
    at('out'),
  ]);
  expect(again).toMatchObject({ code: 0, stdout: expect.stringContaining('failures again') });
  expect(readdirSync(at('again'))).toEqual(['b--warm.jsonl']);
  expect(lines('again', 'b--warm.jsonl').slice(1)).toMatchObject([{ trial: 1 }, { trial: 1 }]);
  expect(readdirSync(at('out')).map((name) => lines('out', name))).toEqual(files);
});
