import { expect, test } from 'vitest';
import { readRunFile, writeRunFile } from '../../../src/store/run-file.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { parseLines } from '../../support/app.ts';
import { playDb, QUESTION, upstreamTask } from '../../support/db.ts';
import { calling, replying } from '../../support/play.ts';

const run = newRun(configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'test' }] }));
const agent = replying(
  calling(['execute_sql', { query: 'SELECT 2' }]),
  calling(['commit_final_answer', { answers: ['2'] }]),
);
const episode = await playDb(upstreamTask(QUESTION, 'fc'), agent, { protocol: 'tools' });
const [header, line] = writeRunFile(run, [episode]);
const read = (...lines) => readRunFile({ name: 'run.jsonl', text: lines.join('') });
const changed = (text, changes) => `${JSON.stringify({ ...JSON.parse(text), ...changes })}\n`;

test('has the documented fields, with messages in OpenAI chat form', () => {
  expect(parseLines(header + line)).toMatchObject([
    { format: 'benchtop-run', version: 1, config: run.config },
    {
      pack: 'test',
      task: '0',
      trial: 0,
      status: 'completed',
      score: 1,
      messages: [
        { role: 'system' },
        { role: 'user' },
        {
          role: 'assistant',
          tool_calls: [
            {
              id: 'c0',
              type: 'function',
              function: { name: 'execute_sql', arguments: '{"query":"SELECT 2"}' },
            },
          ],
        },
        { role: 'tool', tool_call_id: 'c0', content: '[(2,)]' },
        { role: 'assistant' },
      ],
    },
  ]);
});

test('reads back whole, fields of other programs included', () => {
  expect(read(header, line)).toEqual({ run, episodes: [episode], warnings: [] });
  const lines = [changed(header, { mine: 1 }), changed(line, { mine: 2 })];
  const again = read(...lines);
  expect(parseLines(writeRunFile(again.run, again.episodes).join(''))).toEqual(parseLines(lines.join('')));
});

test('needs no more than the documented fields', () => {
  const messages = [{ role: 'user', content: 'Hi' }];
  const bare = {
    pack: 'agentbench/db',
    env: 'db',
    task: '12',
    trial: 0,
    status: 'completed',
    score: 1,
    messages,
  };
  const { run, episodes } = read(
    '{"format":"benchtop-run","version":1,"config":{"model":"m"}}\r\n\r\n',
    JSON.stringify(bare),
  );
  expect(parseLines(writeRunFile(run, episodes).join(''))).toMatchObject([
    { config: { model: { spec: 'm' } } },
    bare,
  ]);
});

test('a cut-off file gives its whole lines, and says what was lost', () => {
  expect(read(header, line, line.slice(0, 99))).toEqual({
    run,
    episodes: [episode],
    warnings: [expect.stringContaining('line 3 is cut off')],
  });
});

test('a repeated episode is kept once, and an error never replaces a score', () => {
  const failed = changed(line, { status: 'error', score: null });
  expect(read(header, failed, line, failed).episodes).toEqual([episode]);
});

test.each([
  [[''], 'run.jsonl is empty'],
  [[line], 'is not a run file'],
  [[changed(header, { version: 2 })], 'version 2, made by a newer Benchtop'],
  [[header, '{"pack\n', line], 'line 2: this is not valid JSON'],
  [[header, changed(line, { score: 2 })], 'line 2: the field "score" should be at most 1'],
  [[header, changed(line, { score: null })], 'the field "score" should be a number'],
  [[header, changed(line, { status: 'won' })], 'the field "status" should be "completed" or'],
  [[header, changed(line, { steps: [{}] })], 'the field "steps[0].prompt" is missing'],
])('a damaged file is refused, case %#', (lines, message) => {
  expect(() => read(...lines)).toThrow(message);
});
