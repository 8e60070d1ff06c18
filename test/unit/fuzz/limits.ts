import { expect, test } from 'vitest';
import { readTable } from '../../../src/lib/csv/table.ts';
import { readExperimentFile } from '../../../src/run/experiment/file.ts';
import { compileModule } from '../../../src/engines/module/compile.ts';
import { readSteps } from '../../../src/envs/browse/mind2web/official/shards.ts';
import { sortFiles } from '../../../src/envs/browse/mind2web/official/files.ts';
import { readGameFile } from '../../../src/envs/household/official/game-file.ts';
import { toRegExp } from '../../../src/envs/os/grader.ts';
import { readPackFile } from '../../../src/packs/import.ts';
import { episodeLine, headerLine, readRunFile } from '../../../src/store/run-file.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { answer, playDb, QUESTION, upstreamTask } from '../../support/db.ts';
import { gameFile, PROBLEM } from '../../support/household.ts';
import { calling, replying } from '../../support/play.ts';
import { bytesOf, ENVIRONMENTS, shard } from './samples.ts';
import { watch } from './watchdog.ts';

const MANY = 500_000;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const table = (text) => readTable('a.csv', bytesOf(text));
const pack = (text) => readPackFile('a.json', bytesOf(text));
const dbPack = (task) => pack(`{"format":"benchtop-pack","version":1,"id":"a","env":"db","tasks":[${task}]}`);
const readLoosely = (env, text) => {
  const { environment, tasks } = ENVIRONMENTS.find(({ id }) => id === env);
  return environment.rules(tasks[0]).briefs.main.readLoosely(text);
};
const deepPage = [
  {
    ...shard[0],
    actions: [{ ...shard[0].actions[0], cleaned_html: '<a>'.repeat(600) + '</a>'.repeat(600) }],
  },
];

test.each([
  ['deep JSON', () => dbPack(nested(201)), 'nested more than 200 deep'],
  [
    'a list of wrong values',
    () => dbPack(JSON.stringify({ ...upstreamTask(QUESTION), solution: Array(MANY).fill(0) })),
    '"solution[0]" should be an object',
  ],
  [
    'a string of quotes that never closes',
    () => pack(`[{"table_info": "${'\\"'.repeat(MANY)}`),
    'not valid JSON',
  ],
  [
    'an experiment of very many keys, one of them twice',
    () => {
      const keys = Array.from({ length: 50_000 }, (_, index) => `k${index}: 1`);
      return readExperimentFile({ name: 'a.yaml', text: `{${keys}, k0: 2}` });
    },
    'must be unique',
  ],
  [
    'a module with a long chain',
    () => compileModule({ name: 'a.js', text: `a${'.b'.repeat(99_999)}` }),
    'too deep',
  ],
  [
    'a wide and long table',
    () => table(`a${','.repeat(9999)}b\n${'x,y\n'.repeat(1000)}`),
    'more than 2,000,000 cells',
  ],
  [
    'a task with very many tables',
    () =>
      dbPack(
        JSON.stringify({
          ...upstreamTask(QUESTION),
          tables: Array(101).fill(upstreamTask(QUESTION).tables[0]),
        }),
      ),
    '"tables" is too long',
  ],
  ['a long game', () => readGameFile(gameFile(PROBLEM + ' '.repeat(2e6))), 'longer than 2000000 characters'],
  [
    'a deep page',
    () => readSteps([new File([JSON.stringify(deepPage)], 'a.json')], []),
    'nested more than 512 deep',
  ],
])('%s is refused', (_, work, cause) =>
  expect(watch(work, 20_000)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(cause),
  }),
);

// A pattern that is quadratic takes minutes on each of these.
test.each([
  ['a cell of commas', async () => (await table(`a;b\nx;${','.repeat(MANY)}y\n`)).columns.length, 2],
  ['carriage returns', async () => (await table(`a,b${'\r'.repeat(MANY)}x,y`)).columns.length, 2],
  ['blank lines in a reply', () => readLoosely('os', '\n'.repeat(MANY)), []],
  ['brackets in a reply', () => readLoosely('browse', `stop ${'['.repeat(MANY)}`), []],
  ['calls on one line', () => readLoosely('kg', `${'count('.repeat(MANY / 6)})`).length, 50],
  [
    'underscores in a key',
    async () => (await sortFiles([new File([`{"${'_'.repeat(MANY)}`], 'a.json')])).ranks[0],
    undefined,
  ],
  [
    'escapes in a class that never closes',
    () => void expect(() => toRegExp(`[${'\\a'.repeat(99)}`)).toThrow('Unterminated'),
    undefined,
  ],
])('reading %s ends', async (_, work, expected) => expect(await watch(work, 20_000)).toEqual(expected));

test('a reply past the limit is a fault of form', async () => {
  const { log } = await playDb(upstreamTask(QUESTION), replying(`${' '.repeat(120_000)}${answer('["2"]')}`));
  expect(log.steps[0].action).toMatchObject({
    calls: [],
    unread: { fault: 'format', problem: expect.stringContaining('longer than 120000') },
  });
});

test('a run file holds the deepest arguments that a model may write', async () => {
  const agent = replying(calling(['execute_sql', `{"query":${nested(99)}}`]));
  const episode = await playDb(upstreamTask(QUESTION), agent, {
    protocol: 'tools',
    settings: { maxSteps: 1 },
  });
  const text =
    headerLine(newRun(configSchema.parse({ model: { spec: 'noop' }, packs: [] }))) + episodeLine(episode);
  expect(readRunFile({ name: 'a.jsonl', text })).toMatchObject({
    episodes: [{ result: { stepCount: 1 } }],
    warnings: [],
  });
});
