import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { toPackJson } from '../../src/envs/kit/pack-file.ts';
import { MANIFESTS } from '../../src/envs/registry.ts';
import { limitTasks } from '../../src/packs/select.ts';
import { parseLines, scratchFolder } from '../support/app.ts';
import { answer, jsonl, operation, QUESTION } from '../support/db.ts';
import { fingerprintOf } from '../support/fingerprints.ts';
import { makeShard } from '../support/mind2web.ts';
import { chatAnswer, startChatServer, startMockServer } from '../support/mock-server.ts';
import { hasData, sharedPath } from '../support/shared.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');
const run = promisify(execFile);
const fixture = (name) => path.join(ROOT, 'test/fixtures', name);

const { name, version, dependencies, bin } = JSON.parse(
  readFileSync(path.join(ROOT, 'package.json'), 'utf8'),
);
const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-'));
const installed = path.join(folder, 'node_modules', name);
const linesOf = (file) => parseLines(readFileSync(path.resolve(folder, file), 'utf8'));

/** It resolves only when the process has ended by itself. */
const node = (...args) =>
  run(process.execPath, args, { cwd: folder, env: { ...process.env, BENCHTOP_CACHE: folder } });
const launch = (line) => node(path.join(installed, bin.benchtop), ...line.split(' '));

let library;

// The packed package is given its own dependencies and no others.
beforeAll(async () => {
  await run('npm', ['pack', '--pack-destination', folder], { cwd: ROOT });
  mkdirSync(installed, { recursive: true });
  await run('tar', ['-xzf', `${name}-${version}.tgz`, '-C', installed, '--strip-components=1'], {
    cwd: folder,
  });
  for (const dependency of [...Object.keys(dependencies), '@types']) {
    symlinkSync(path.join(ROOT, 'node_modules', dependency), path.join(folder, 'node_modules', dependency));
  }
  library = await import(path.join(installed, 'dist/lib/index.js'));
}, 480_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function fileWith(name, text) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, text);
  return file;
}

test('its launcher runs', async () => {
  await launch('run --pack quick --limit 3 --model reference --out quick.jsonl');
  expect(
    linesOf('quick.jsonl')
      .slice(1)
      .map(({ score }) => score),
  ).toEqual([1, 1, 1]);
});

test('its launcher serves MCP', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const launcher = path.join(folder, 'node_modules/benchtop/dist/lib/bin.js');
  const args = [launcher, 'mcp', '--pack', 'household', '--out', 'mcp.jsonl'];
  const env = { ...process.env, BENCHTOP_CACHE: folder };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: folder, env }));
  const { content } = await client.callTool({ name: 'next_task' }).finally(() => client.close());
  expect(content[0].text).toContain('Your task is to');
});

describe('typed programs', () => {
  beforeAll(async () => {
    // The program written against version 0.1.0 never changes, and neither does what it printed there.
    copyFileSync(fixture('api-0.1/program.mts'), path.join(folder, 'released.mts'));
    copyFileSync(fixture('library/program.mts'), path.join(folder, 'current.mts'));
    const flags = '--strict --module nodenext --types node released.mts current.mts'.split(' ');
    await node(path.join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags).catch(({ stdout }) =>
      expect.fail(stdout),
    );
  });

  test('one written against 0.1.0 still works', async () => {
    expect(JSON.parse((await node('released.mjs')).stdout)).toEqual(
      JSON.parse(readFileSync(fixture('api-0.1/output.json'), 'utf8')),
    );
  });

  test('one opens a shell, plays and checks an environment of its own, and leaves the globals alone', async () => {
    expect(JSON.parse((await node('current.mjs')).stdout)).toEqual({
      builtIn: true,
      shown: 'The output of the OS:\n\n13\n',
      own: [1, 0],
      ownContract: ['held'],
      builtInContract: ['held'],
      globals: [],
    });
  });
});

test('the example plays with a stand-in and with a model, and the launcher reads its run file', async () => {
  copyFileSync(path.join(installed, 'examples/library.mjs'), path.join(folder, 'library.mjs'));
  await node('library.mjs');
  const { packs } = JSON.parse((await launch('report library.jsonl --json')).stdout);
  expect(packs).toMatchObject([{ pack: 'db', episodes: 3, score: 1 }]);

  const server = await startChatServer(chatAnswer(answer('["nobody"]')));
  onTestFinished(server.close);
  await node('library.mjs', 'openai:mock', `${server.url}/v1`);
  const [header, ...episodes] = linesOf('library.jsonl');
  expect(header).toMatchObject({ benchtop: version, config: { model: { spec: 'openai:mock' }, seed: 7 } });
  expect(episodes).toMatchObject(
    Array(3).fill({ status: 'completed', score: 0, usage: { input: expect.any(Number) } }),
  );
});

describe('the library plays as the page does', () => {
  const inNode = MANIFESTS.filter(({ id, parts }) => parts.workerWorld || id === 'os');

  // The fingerprints were recorded in a browser. The tasks that are played are spread over the levels and kinds.
  test.each(inNode)('$id shows and scores the same', async ({ id, instant }) => {
    const pack = await library.loadPack(id);
    const rows = linesOf(fixture(`fingerprints/${id}.jsonl`));
    const recorded = pack.tasks.filter((task) => rows.some((row) => row.task === task.id));
    expect(recorded.length).toBeGreaterThan(pack.tasks.length / 2);
    for (const task of limitTasks(recorded, 9)) {
      const { plays, hash, fingerprint } = rows.findLast((row) => row.task === task.id);
      async function play(_job, agent, maxSteps) {
        const setUp = { protocol: 'text', options: instant, settings: { maxSteps } };
        const episode = await library.play(pack, task, agent, setUp);
        expect(episode.result.taskHash).toBe(hash);
        return episode;
      }
      expect(await fingerprintOf({ task }, plays, !pack.environment.repeatable, play), task.id).toBe(
        fingerprint,
      );
    }
  });

  test('under noise, with another seed and in a second trial, it writes the same run file', async () => {
    await launch(
      'run --pack db --limit 2 --trials 2 --seed 5 --noise all --protocol tools --model random --out page.jsonl',
    );
    const [header, ...played] = linesOf('page.jsonl');
    expect(played).toHaveLength(4);

    const pack = await library.loadPack('db', { seed: 5 });
    const setUp = { protocol: 'tools', noise: library.NOISE_KINDS.toReversed() };
    const episodes = [];
    for (const { task, trial } of played)
      episodes.push(
        await library.play(
          pack,
          pack.tasks.find(({ id }) => id === task),
          library.random,
          { ...setUp, trial },
        ),
      );
    const described = library.describeRun([pack], 'random', { ...setUp, trials: 2 });
    const [own, ...lines] = parseLines(library.writeRunFile(described, episodes).join(''));

    const untimed = (value) => JSON.parse(JSON.stringify(value, (key, inner) => (key === 'ms' ? 0 : inner)));
    expect(untimed(lines)).toEqual(untimed(played));
    expect({ ...own.config, limit: 2 }).toEqual(header.config);
  });

  test('a runaway query is ended, and the episode goes on from the same tables', async () => {
    const pack = await library.loadPack(fileWith('pets.jsonl', jsonl(QUESTION)));
    const numbers = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900)';
    const replies = [
      operation("UPDATE pets SET age = '41' WHERE name = 'Biscuit'"),
      operation(`${numbers} SELECT SUM(a.i * b.i + c.i * d.i) FROM n a, n b, n c, n d`),
      operation('SELECT age FROM pets'),
      answer('["2"]'),
    ];
    const { result, log } = await library.play(pack, pack.tasks[0], library.scripted({ 0: replies }));
    const shown = log.steps.map(({ turn }) => turn.observations?.[0]?.text);
    expect(shown.slice(1, 3)).toEqual(['Error: SQL execution timed out.', "[('41',), ('2',)]"]);
    expect(result).toMatchObject({ pack: 'pets.jsonl', score: 1 });
  });

  test.each(['toolbox', 'browse'])('%s says that it needs a frame', async (id) => {
    const pack = await library.loadPack(id);
    const { result } = await library.play(pack, pack.tasks[0], library.reference);
    expect(result).toMatchObject({ status: 'unsupported', reason: expect.stringContaining('needs a frame') });
    await expect(library.openWorld(pack, pack.tasks[0])).rejects.toThrow(library.UnsupportedError);
  });

  test('the linux engine says that it needs a browser', async () => {
    const pack = await library.loadPack('os');
    const opening = library.openWorld(pack, pack.tasks[0], { options: { engine: 'linux' } });
    await expect(opening).rejects.toThrow('the only shell engine is lite');
  });
});

describe('the library loads packs', () => {
  test("from a file in Benchtop's own format, which the run names by its hash", async () => {
    const text = JSON.stringify(toPackJson({ ...(await library.loadPack('cards')), id: 'mine' }));
    const pack = await library.loadPack(fileWith('mine.json', text));
    expect((await library.play(pack, pack.tasks[0], library.noop)).result).toMatchObject({
      pack: 'mine',
      score: 0,
    });
    expect(library.describeRun([pack], 'noop').config.packs).toEqual([
      { id: 'mine', file: { name: 'mine.json', sha256: createHash('sha256').update(text).digest('hex') } },
    ]);
  });

  test('from Mind2Web shards in a data folder', async () => {
    const { shard, ranks } = makeShard(2);
    const data = path.dirname(fileWith('test_0.json', JSON.stringify(shard)));
    writeFileSync(path.join(data, 'ranks.json'), JSON.stringify(ranks));
    const pack = await library.loadPack('agentbench/browse', { data: [data] });
    const { result } = await library.play(pack, pack.tasks[0], library.reference);
    expect(result).toMatchObject({ pack: 'agentbench/browse', score: 1 });
  });

  test.skipIf(!hasData).each(['agentbench/db-dev', 'agentbench/household-dev', 'agentbench-fc/household'])(
    '%s from the official data',
    async (id) => {
      const pack = await library.loadPack(id, { data: [sharedPath('data')], offline: true });
      expect(pack.tasks).toHaveLength(library.listPacks().find((listed) => listed.id === id).tasks);
      expect((await library.play(pack, pack.tasks[0], library.noop)).result).toMatchObject({
        pack: id,
        score: 0,
      });
    },
  );

  test('and takes an official file from a folder by its hash, or else downloads and checks it', async () => {
    const server = await startMockServer({ '/file': { text: 'far' } });
    onTestFinished(server.close);
    const pin = (text) => ({
      name: text,
      url: `${server.url}/file`,
      sha256: createHash('sha256').update(text).digest('hex'),
    });
    const { read } = await library.loadPack('cards', { data: [path.dirname(fileWith('any-name', 'near'))] });
    expect(Buffer.from(await read(pin('near'))).toString()).toBe('near');
    expect(server.requests).toEqual([]);
    expect(Buffer.from(await read(pin('far'))).toString()).toBe('far');
    await expect(read(pin('other'))).rejects.toThrow(/^other could not be downloaded .* its sha256 is/);
  });
});

describe('the library reaches models', () => {
  const HOSTS_NO = '{"answer": "no", "key": 0}';

  test("through a design, which is a built-in one or the program's own", async () => {
    const pack = await library.loadPack(fileWith('pets.jsonl', jsonl(QUESTION)));
    const model = { reply: async () => ({ text: answer('["2"]') }) };
    const own = {
      async default({ generate, act, observation }) {
        const ask = () => generate([{ role: 'user', content: observation }]);
        await ask().then(ask).then(ask).then(act);
      },
    };
    const calls = [];
    for (const design of ['react', 'plan', await library.loadDesign('plan'), own]) {
      const { result } = await library.play(pack, pack.tasks[0], model, { design });
      expect(result.score).toBe(1);
      calls.push(result.modelCalls);
    }
    expect(calls).toEqual([undefined, 2, 2, 3]);
    expect(library.describeRun([pack], 'm', { design: 'plan' }).config.agent).toEqual({ name: 'plan' });
    await expect(library.play(pack, pack.tasks[0], model, { design: 'x' })).rejects.toThrow('no design "x"');
  });

  test('with the key of the environment, which no run file holds', async () => {
    const server = await startChatServer(chatAnswer('Yes.'));
    onTestFinished(server.close);
    vi.stubEnv('OPENAI_API_KEY', 'sk-test-1234567890');
    onTestFinished(vi.unstubAllEnvs);
    const model = await library.connect('openai:mock', { baseUrl: `${server.url}/v1` });
    const pack = await library.loadPack('cards');
    const episode = await library.play(pack, pack.tasks[0], model, { settings: { maxSteps: 1 } });
    expect(episode.log.steps[0].reply.text).toBe('Yes.');
    expect(server.posts().at(-1).headers.authorization).toBe('Bearer sk-test-1234567890');
    expect(library.writeRunFile(library.describeRun([pack], model), [episode]).join('')).not.toContain(
      'sk-test',
    );
  });

  test('as the helper of a task that needs one', async () => {
    const pack = await library.loadPack('puzzles');
    const task = { ...pack.tasks[0], offline: undefined };
    await expect(library.play(pack, task, library.reference)).rejects.toThrow(
      'needs a language model as its host',
    );
    const server = await startChatServer(chatAnswer(HOSTS_NO));
    onTestFinished(server.close);
    const helper = await library.connect('openai:mock', { baseUrl: `${server.url}/v1`, key: 'none' });
    const asking = { reply: async () => ({ text: 'Was it night?' }) };
    const { result } = await library.play(pack, task, asking, { helper, settings: { maxSteps: 1 } });
    expect(result.conditions).toMatchObject({ host: 'openai:mock' });
  });

  test('or says that a server has stopped', async () => {
    const server = await startChatServer(chatAnswer(''));
    await server.close();
    await expect(library.connect('ollama:m', { baseUrl: server.url })).rejects.toThrow(
      'no server answers there',
    );
  });
});

test.each([
  ['an unknown pack', () => library.loadPack('dbb'), 'There is no pack or file "dbb"'],
  ['a sampling pack', () => library.loadPack('quick'), 'quick samples several environments'],
  ['a seed that is text', () => library.loadPack('db', { seed: 'x' }), 'The seed should be a whole number'],
  [
    'a missing folder',
    () => library.loadPack('db', { data: [path.join(folder, 'no')] }),
    'there is no folder',
  ],
  [
    'a download when offline',
    () => library.loadPack('agentbench/db', { offline: true }),
    'forbids a download',
  ],
  ['a file with no tasks', () => library.loadPack(fileWith('a.txt', 'Hello.')), 'neither a Benchtop pack'],
  ['a model in the page', () => library.connect('webllm:m'), 'runs inside a browser, not in Node'],
  ['a model file', () => library.connect('gguf:m.gguf'), 'runs inside a browser, not in Node'],
  [
    'no task',
    async () => library.play(await library.loadPack('cards'), undefined, library.noop),
    'Give one of the tasks of cards',
  ],
  [
    'unknown noise',
    async () => library.describeRun([], 'noop', { noise: ['loud'] }),
    'the field "noise[0]" should be',
  ],
  [
    'two seeds in a run',
    async () => library.describeRun([{ id: 'a' }, { id: 'b', seed: 1 }], 'noop'),
    'A run has one seed',
  ],
])('the library refuses %s', async (_what, attempt, words) => {
  const error = await attempt().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(library.InputError);
  expect(error.message).toContain(words);
});
