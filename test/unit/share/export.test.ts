import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { writeCsv } from '../../../src/lib/csv/write.ts';
import { exportAs } from '../../../src/share/export/index.ts';
import { configSchema, newRun } from '../../../src/store/run.ts';
import { parseLines, scratchFolder } from '../../support/app.ts';
import { answer, operation, playDb, QUESTION, upstreamTask } from '../../support/db.ts';
import { calling, replying } from '../../support/play.ts';

const run = newRun(configSchema.parse({ model: { spec: 'openai:m' }, packs: [{ id: 'test' }] }));
const play = (id, plan, ...replies) =>
  playDb({ ...upstreamTask(QUESTION, 'fc'), id }, replying(...replies), plan);
const MARKUP = '</pre><script>alert(1)</script>';
const episodes = [
  await play('tools', { protocol: 'tools' }, calling(['execute_sql', '{not json']), {
    ...calling(['commit_final_answer', { answers: ['2'] }]),
    reasoning: 'Hmm.',
    usage: { input: 30, cached: 10, output: 5 },
  }),
  await play(
    'text',
    { protocol: 'lenient', settings: { example: true } },
    'Hello.',
    `<think>Hmm.</think>${operation('SELECT 2')}`,
    answer('["2"]'),
  ),
  await play('wrong', {}, `${MARKUP}\n${answer('=1+1')}`),
  await play('endless', { settings: { maxSteps: 2 } }, operation('SELECT 1')),
  await play('broken', {}, new Error('The server, it "fell".')),
];
const textOf = async (format, options) =>
  (await exportAs(format, run, episodes, options)).files[0].parts.join('');

test('CSV keeps text from being a formula, and leaves numbers and unknown values alone', async () => {
  expect(writeCsv([['=a', '  +b', '\tc', '@d\ne', -1, null, 'f"']])).toBe(
    `\uFEFF"'=a","'  +b","'\tc","'@d\ne",-1,,"f"""\r\n`,
  );
  const { data } = Papa.parse(await textOf('csv'), { header: true, skipEmptyLines: true });
  expect(data).toMatchObject([
    { task_id: 'broken', status: 'error', score: '', error: 'The server, it "fell".' },
    { task_id: 'endless', status: 'task-limit', score: '0', answer: '' },
    { task_id: 'text', epoch: '1', steps: '3', input_tokens: '' },
    { task_id: 'tools', score: '1', input_tokens: '30', answer: '["2"]' },
    { task_id: 'wrong', answer: "'=1+1" },
  ]);
});

test('fine-tuning lines train only on the replies that the agent wrote and the world took', async () => {
  const [text, tools, ...others] = parseLines(await textOf('chat'));
  expect(others).toEqual([]);
  const trained = text.messages.filter(({ role, weight }) => role === 'assistant' && weight !== 0);
  expect(trained.map(({ content }) => content)).toEqual([operation('SELECT 2'), answer('["2"]')]);
  expect(text.messages.filter(({ weight }) => weight === 0)).toHaveLength(4);
  expect(tools.tools.map((tool) => tool.function.name)).toEqual(['execute_sql', 'commit_final_answer']);
  expect(tools.messages.at(-1).tool_calls[0].function.arguments).toBe('{"answers":["2"]}');
  expect(JSON.stringify([text, tools])).not.toContain('Hmm.');

  const all = parseLines(await textOf('chat', { all: true }));
  expect(all.map(({ messages }) => messages.at(-1).role)).toEqual(Array(4).fill('assistant'));
  await expect(exportAs('chat', run, episodes.slice(2))).rejects.toThrow('No episode of this run passed');
});

test('with rewards, each scored episode has a line that names its task, and without them no line has more fields', async () => {
  const plain = parseLines(await textOf('chat', { all: true }));
  expect(new Set(plain.flatMap(Object.keys))).toEqual(new Set(['messages', 'tools']));
  const lines = parseLines(await textOf('chat', { rewards: true }));
  expect(lines).toEqual(
    [
      ['endless', 0, 'task-limit'],
      ['text', 1, 'completed'],
      ['tools', 1, 'completed'],
      ['wrong', 0, 'completed'],
    ].map(([task, reward, status], at) => ({
      pack: episodes[0].result.pack,
      task,
      trial: 0,
      reward,
      status,
      ...plain[at],
    })),
  );
});

test('with rewards, an episode that failed by an unreadable reply keeps that reply', async () => {
  const failed = [await play('rambling', { taskHash: 'abc' }, 'Hello.')];
  await expect(exportAs('chat', run, failed, { all: true })).rejects.toThrow('No scored episode');
  const [line] = parseLines((await exportAs('chat', run, failed, { rewards: true })).files[0].parts.join(''));
  expect(line).toMatchObject({ task: 'rambling', taskHash: 'abc', reward: 0, status: 'invalid-format' });
  expect(line.messages.at(-1)).toEqual({ role: 'assistant', content: 'Hello.', weight: 0 });
});

test('the HTML report has scores and finish reasons, and markup stays text', async () => {
  const page = await textOf('html');
  expect(page).toMatch(
    /50\.0%<\/b> success rate · 95% interval 15\.0 to 85\.0, n = 4 · 1 episode not scored/,
  );
  expect(page).toContain('1 task-limit');
  expect(page).not.toContain('<script');
  expect(page).toContain('&#60;script&#62;alert(1)');
});

test("the Inspect log has the order and forms that Inspect's reader needs", async () => {
  const { files } = await exportAs('inspect', run, episodes);
  expect(files[0].name).toMatch(/^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\+00-00_test_[\w-]+\.json$/);
  const log = JSON.parse(files[0].parts.join(''));
  expect(Object.keys(log)).toEqual(['version', 'status', 'eval', 'plan', 'results', 'stats', 'samples']);
  const [broken, endless, , tools] = log.samples;
  expect([broken.scores, broken.error.message]).toEqual([undefined, 'error: The server, it "fell".']);
  expect(endless.limit).toEqual({ type: 'turn', limit: 2 });
  expect(tools.messages[2].tool_calls[0]).toMatchObject({ arguments: {}, parse_error: '{not json' });
  expect(tools.model_usage['openai/m']).toEqual({
    input_tokens: 20,
    input_tokens_cache_read: 10,
    output_tokens: 5,
    total_tokens: 35,
  });
});

const READ_LOGS = `
import json, sys
from inspect_ai.log import list_eval_logs, read_eval_log
[listed] = list_eval_logs(sys.argv[1])
header, log = read_eval_log(listed, header_only=True), read_eval_log(listed)
print(json.dumps([header.results.scores[0].metrics["mean"].value, {s.id: [e.event for e in s.events] for s in log.samples}["wrong"]]))`;

test.skipIf(!process.env.INSPECT_PYTHON)(
  'real Inspect lists and reads the log (needs INSPECT_PYTHON)',
  async () => {
    const folder = scratchFolder();
    const [{ name, parts }] = (await exportAs('inspect', run, episodes)).files;
    writeFileSync(path.join(folder, name), parts.join(''));
    const printed = execFileSync(process.env.INSPECT_PYTHON, ['-c', READ_LOGS, folder], { encoding: 'utf8' });
    expect(JSON.parse(printed)).toEqual([0.5, ['model', 'tool', 'score']]);
  },
);

test("the HTML report has the run's name as text, and its version", async () => {
  const named = { ...run, benchtop: '0.2.0', config: { ...run.config, name: '<b>q4</b>' } };
  const html = (await exportAs('html', named, [])).files[0].parts.join('');
  expect(html).toMatch(/<h1>&\S+;b&\S+;q4&\S+ \(openai:m\)<\/h1>/);
  expect(html).toContain('played by Benchtop 0.2.0');
});
