import { expect, test } from 'vitest';
import { mergeRuns } from '../../../src/share/merge.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';

function file(name, scores, config = {}, extra = {}) {
  const run = newRun(configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'db' }], ...config }));
  const episodes = Object.entries(scores).map(([task, score]) => ({
    result: {
      pack: run.config.packs[0].id,
      env: 'db',
      task,
      trial: 0,
      status: score === null ? 'error' : 'completed',
      score,
    },
    log: { steps: [] },
  }));
  return { name, run: { ...run, planned: episodes.length, ...extra }, episodes, warnings: [] };
}
const shard = (index, of = 2) => ({ shard: { index, of } });
const scoresOf = ({ episodes }) =>
  Object.fromEntries(episodes.map(({ result }) => [result.task, result.score]));

test('joins shards that ran on different servers into a whole run', () => {
  const elsewhere = { model: { spec: 'openai:m', baseUrl: 'http://other/v1' }, concurrency: 4 };
  const merged = mergeRuns([
    file('a', { 0: 1, 2: 0 }, shard(1)),
    file('b', { 1: 1 }, { ...shard(2), ...elsewhere }),
  ]);
  expect(scoresOf(merged)).toEqual({ 0: 1, 1: 1, 2: 0 });
  expect(merged).toMatchObject({ run: { planned: 3, config: { shard: undefined } }, warnings: [] });
});

test('keeps one of an episode that comes twice, and never prefers an error to a score', () => {
  const merged = mergeRuns([file('a', { 0: 1, 1: null, 2: 1 }), file('b', { 0: null, 1: 1, 2: 0 })]);
  expect(scoresOf(merged)).toEqual({ 0: 1, 1: 1, 2: 0 });
  expect(merged.run.planned).toBe(3);
  expect(merged.warnings).toEqual([
    expect.stringMatching(/^3 episodes came more than once.*scores of 1 differ/),
  ]);
});

test('names missing shards and unplayed episodes', () => {
  const { run, warnings } = mergeRuns([
    file('a', { 0: 1 }, shard(1, 4), { planned: 3 }),
    file('c', { 2: 1 }, shard(3, 4)),
  ]);
  expect(warnings).toEqual(['Of 4 shards, these are missing: 2, 4.', 'The files lack 2 planned episodes.']);
  expect(run.planned).toBe(4);
});

test('joins runs of different packs', () => {
  const { run, episodes } = mergeRuns([file('a', { 0: 1 }), file('b', { 0: 0 }, { packs: [{ id: 'kg' }] })]);
  expect([run.config.packs, episodes.length]).toEqual([[{ id: 'db' }, { id: 'kg' }], 2]);
});

test.each([
  [{ model: { spec: 'openai:n' } }, 'model ("openai:m" against "openai:n")'],
  [{ seed: 3, protocol: 'tools' }, 'seed (0 against 3), protocol (the default against "tools")'],
  [{ settings: { temperature: 1 } }, 'temperature (the default against 1)'],
  [{ options: { engine: 'lite' } }, 'engine (the default against "lite")'],
  [{ packs: [{ id: 'db', file: { name: 'db', sha256: 'ab' } }] }, 'the file of db (none against ab)'],
])('refuses another set-up by name: %j', (config, named) => {
  expect(() => mergeRuns([file('a.jsonl', { 0: 1 }), file('b.jsonl', { 1: 1 }, config)])).toThrow(
    `a.jsonl and b.jsonl cannot be merged, as their set-ups differ in: ${named}.`,
  );
});

test('refuses another quantisation under the same name', () => {
  const [a, b] = ['Q4', 'Q8'].map((quantisation) =>
    file(quantisation, { 0: 1 }, {}, { info: { quantisation } }),
  );
  expect(() => mergeRuns([file('untold', { 1: 1 }), a, b])).toThrow('quantisation (Q4 against Q8)');
});
