import { describe, expect, test } from 'vitest';
import { readRunInputs } from '../../../src/cli/run-inputs.ts';
import { sum } from '../../../src/core/statistics.ts';
import { environment as db } from '../../../src/envs/db/environment.ts';
import { environment as kg } from '../../../src/envs/kg/environment.ts';
import { describeRuns } from '../../../src/cli/commands/report.ts';
import { lastConversation } from '../../../src/core/transcript.ts';
import { failuresIn } from '../../../src/report/causes.ts';
import { sharedSteps } from '../../../src/report/compare.ts';
import { findText } from '../../../src/report/search.ts';
import { withSteps } from '../../../src/share/upstream/steps.ts';
import { readRuns } from '../../../src/share/read-runs.ts';
import { readRunFile, writeRunFile } from '../../../src/store/run-file.ts';
import { jsonl } from '../../support/db.ts';
import { hasData, sharedPath } from '../../support/shared.ts';
import { indexByHash } from '../../../src/cli/disk.ts';
import { readFile } from 'node:fs/promises';

const NO_DATA = () => Promise.reject(new Error('None.'));
const read = (files, official = NO_DATA) =>
  readRuns(
    Object.entries(files).map(([name, text]) => ({
      name,
      incidental: false,
      read: async () => ({ name, text }),
    })),
    official,
  );
const line = (index, result, status = 'completed', said = 'Do it.') => ({
  index,
  error: null,
  info: null,
  output: {
    index,
    status,
    result,
    history: [
      { role: 'user', content: said },
      { role: 'agent', content: 'Done.', extra: 1 },
    ],
  },
  time: { timestamp: 1700000000000 },
});
const failure = (index) => ({ index, error: 'AGENT_FAILED', info: 'Failed.', output: null });
const verdicts = ({ episodes }) => episodes.map(({ result }) => [result.task, result.status, result.score]);

test.each([
  ['os', 'std-001-stock-00000', { result: true, file: 'f', index_in_file: 0 }, 1],
  ['household', 3, { result: 0, init_prompt: '', log: [] }, 0],
  ['shop', 3, { reward: 0.25, history: [] }, 0.25],
  ['puzzles', 3, { progress: 0.5, history: [] }, 0.5],
  ['cards', 3, { meta: { a: { win_round: 1, test_times: 1, damage: 800 } } }, 0.85],
  ['db', 3, { answer: '["2"]', type: 'other', error: '' }, null],
  ['kg', 3, { predict: [], actions: [] }, null],
  ['browse', 3, { final_prediction: ['1', 'CLICK'] }, null],
])(
  'a lone v0.2 log of %s is known by its results, and scored only if it has a verdict',
  async (env, index, result, score) => {
    const [{ run, episodes }] = await read({ 'runs.jsonl': jsonl(line(index, result)) });
    expect(run).toMatchObject({
      created: '2023-11-14T22:13:20.000Z',
      config: { model: { spec: 'unnamed model' } },
    });
    expect(episodes[0].result).toMatchObject({
      pack: `agentbench/${env}`,
      task: String(index),
      status: score === null ? 'unsupported' : 'completed',
    });
    expect(episodes[0].result.score).toEqual(score && expect.closeTo(score));
    expect(episodes[0].log).toMatchObject({
      opening: { say: { text: 'Do it.' } },
      steps: [{ reply: { text: 'Done.' } }],
    });
  },
);

test('takes the model and set from the path, lets a retry replace its error, and survives a cut', async () => {
  const lines = jsonl(
    line(0, { result: 1, log: [] }),
    line(1, { result: 0, log: [] }, 'task limit reached'),
    line(2, 'Traceback', 'task error'),
    line(3, null, 'unknown'),
    line(9, { result: 1, log: [] }),
  );
  const [imported, ...others] = await read({
    'outputs/t/my-model/alfworld-dev/error.jsonl': jsonl(failure(0), failure(4)),
    'outputs/t/my-model/alfworld-dev/runs.jsonl': lines.slice(0, -20).replace('"extra":1', '"extra":NaN'),
  });
  expect([others, imported.run.config.model.spec, imported.episodes[0].result.pack]).toEqual([
    [],
    'my-model',
    'agentbench/household-dev',
  ]);
  expect(verdicts(imported).sort()).toEqual([
    ['0', 'completed', 1],
    ['1', 'task-limit', 0],
    ['2', 'invalid-action', 0],
    ['3', 'error', null],
    ['4', 'error', null],
  ]);
  expect(imported.warnings[0]).toContain('line 5 is cut off');
  await expect(read({ 'error.jsonl': jsonl(failure(0)) })).rejects.toThrow('Give its whole folder');
});

test("reads agentrl-eval's results with their repeats and traces", async () => {
  const result = {
    model: 'm',
    task: 'kg-std',
    status: 'completed',
    index: { int_value: 7, str_value: null },
    metric_reward: 0,
  };
  const [{ run, episodes }] = await read({
    'out/results.jsonl': jsonl(
      { ...result, run: 0, metric_score: 0.5, raw_trace: 's1/trace.json' },
      { ...result, run: 1, status: 'model error' },
    ),
    'out/s1/trace.json': '[{"role":"user","content":"Hi"}]',
  });
  expect(run.config).toMatchObject({ model: { spec: 'm' }, trials: 2 });
  expect(episodes).toMatchObject([
    {
      result: { pack: 'agentbench-fc/kg', task: '7', trial: 0, score: 0.5 },
      log: { opening: { say: { text: 'Hi' } } },
    },
    { result: { trial: 1, status: 'error', score: null } },
  ]);
});

describe('a logged conversation', () => {
  const said = (role, content, more) => ({ role, content, ...more });
  const calling = (script) =>
    said('assistant', '', {
      tool_calls: [{ id: 'c', function: { name: 'bash_action', arguments: JSON.stringify({ script }) } }],
    });
  const TASK = said('user', 'My problem is:\n\nHow many files are in /x?');
  const logOf = async (status, result, history) =>
    (await read({ 'm/os-std/runs.jsonl': jsonl({ index: 0, output: { status, result, history } }) }))[0]
      .episodes[0];
  const byCalls = (status, ...messages) =>
    logOf(status, { finish: true, reward: 0, messages: [TASK, ...messages] });

  test('in text becomes steps, without the worked example and with its reasoning', async () => {
    const history = [
      said('user', 'My problem is:\n\nAn example.'),
      said('agent', 'Act: answer(1)'),
      TASK,
      said('agent', 'Act: bash\n```bash\nls /x | wc -l\n```', { reasoning_content: 'Counting is easiest.' }),
      said('user', 'The output of the OS:\n\n7'),
      said('agent', 'Act: answer(9)'),
    ];
    const episode = await logOf('completed', { result: false, index_in_file: 0 }, history);
    expect(episode.log.steps).toMatchObject([
      {
        action: { calls: [{ args: { script: 'ls /x | wc -l' } }] },
        turn: { observations: [{ text: history[4].content }] },
      },
      { action: { calls: [{ args: { answer: '9' } }] } },
    ]);
    expect(lastConversation(episode.log).map(({ content }) => content)).toEqual(
      history.map(({ content }) => content),
    );
    expect(findText(episode.log, 'easiest')).toBe(1);
    expect(await failuresIn([episode])).toMatchObject([{ cause: 'made-up', step: 2 }]);
  });

  test('with calls can be searched for what their JSON escapes, and told from another', async () => {
    const first = await byCalls('completed', calling('ls'), said('tool', 'a'), calling('echo "hi"'));
    const second = await byCalls('completed', calling('ls'), said('tool', 'a'), calling('pwd'));
    expect([findText(first.log, 'echo "hi"'), sharedSteps(first.log, second.log)]).toEqual([2, 1]);
  });

  test('is a loop where its client left out the repeats, and not where it left out nothing', async () => {
    const terse = await byCalls(
      'task limit reached',
      calling('ls'),
      said('tool', 'a'),
      calling('ls -a'),
      calling('pwd'),
    );
    const whole = await byCalls(
      'task limit reached',
      calling('ls'),
      said('tool', 'a'),
      calling('pwd'),
      said('tool', '/'),
    );
    expect((await failuresIn([terse, whole])).map(({ cause }) => cause)).toEqual(['loop', 'out-of-steps']);
  });

  test('is not blamed on a command that was meant to print nothing', async () => {
    const answering = said('assistant', '', {
      tool_calls: [{ id: 'c', function: { name: 'answer_action', arguments: '{"answer": "none"}' } }],
    });
    const episode = await byCalls(
      'completed',
      calling('cat /nope'),
      said('tool', 'cat: /nope: No such file or directory'),
      calling('cd /tmp'),
      said('tool', 'The output of the OS is empty.'),
      answering,
    );
    expect(await failuresIn([episode])).toMatchObject([{ cause: 'ignored-error', step: 1 }]);
  });

  test('that an earlier version stored gets its steps too', async () => {
    const { result, log } = await byCalls('completed', calling('ls'), said('tool', 'a'));
    const stored = { result, log: { steps: [], messages: [TASK, calling('ls'), said('tool', 'a')] } };
    expect(await withSteps([stored])).toEqual([{ result, log }]);
  });
});

test('a report keeps both of two dated runs of one model', async () => {
  const dated = (date, result) => [
    `outputs/${date}/m/alfworld-std/runs.jsonl`,
    jsonl(line(0, { result, log: [] })),
  ];
  const text = await describeRuns(await read(Object.fromEntries([dated('monday', 0), dated('friday', 1)])));
  expect(text.match(/household, text: [\d.]+%/g)).toEqual([
    'household, text: 0.0%',
    'household, text: 100.0%',
  ]);
});

describe.skipIf(!hasData)('with official data', () => {
  test('v0.2 answers are scored again, against the set that the transcripts ask', async () => {
    const files = await indexByHash([sharedPath('data/agentbench')]);
    const official = ({ sha256 }) => readFile(files.get(sha256));
    const tasks = await db.loadPack('agentbench/db-dev', { seed: 0, read: official });
    const answered = (index, answer) => line(index, { answer }, 'completed', tasks[index].request);
    const [question] = await kg.loadPack('agentbench/kg', { seed: 0, read: official });
    const [tables, graph] = await read(
      {
        'db.jsonl': jsonl(
          answered(0, JSON.stringify(tasks[0].check.answers)),
          answered(1, '["no"]'),
          answered(59, `[('${tasks[59].check.hash}',)]`),
          answered(58, "[('0',)]"),
          line(2, { answer: '' }, 'completed', 'A question of my own.'),
        ),
        'kg.jsonl': jsonl(line(0, { predict: [...question.answer, 'm.wrong'] }, 'completed', question.title)),
      },
      official,
    );
    expect(tables.episodes[0].result.pack).toBe('agentbench/db-dev');
    expect(verdicts(tables).map(([, , score]) => score)).toEqual([1, 0, 1, 0, null]);
    expect(graph.episodes[0].result.score).toBeCloseTo(
      (2 * question.answer.length) / (2 * question.answer.length + 1),
    );
  });

  test('nine in ten failures in real logs get a cause, even with no replay', async () => {
    const runs = await readRunInputs([sharedPath('data/agentbench-logs')]);
    const failures = await failuresIn(runs.flatMap(({ episodes }) => episodes));
    expect(failures).toHaveLength(569);
    expect(failures.filter(({ cause }) => cause === 'unknown').length).toBeLessThan(57);
    expect(failures.find(({ result }) => result.env === 'db' && result.task === '282')).toMatchObject({
      cause: 'ignored-error',
      step: 1,
      text: expect.stringContaining('the name Final Placing without the backticks'),
    });
  });

  test('real logs give the counts and rewards that their source lists', async () => {
    const runs = await readRunInputs([sharedPath('data/agentbench-logs')], [sharedPath('data/agentbench')]);
    const totals = runs.flatMap(({ run, episodes }) => {
      const again = readRunFile({ name: 'run', text: writeRunFile(run, episodes).join('') }).episodes;
      return [...new Set(again.map(({ result }) => result.pack))].map((pack) => {
        const scores = again.filter(({ result }) => result.pack === pack).map(({ result }) => result.score);
        const scored = scores.filter((score) => score !== null);
        return [
          run.config.model.spec,
          pack,
          scored.length,
          scores.length - scored.length,
          Number(sum(scored).toFixed(2)),
        ].join(' ');
      });
    });
    expect(totals).toEqual([
      'ollama-qwen-4b agentbench-fc/db 298 2 138',
      'ollama-qwen-4b agentbench-fc/household 17 0 6',
      'ollama-qwen-4b agentbench-fc/os 137 7 42',
      'ollama-qwen-8b agentbench-fc/db 285 15 122',
      'ollama-qwen-8b agentbench-fc/household 20 0 9',
      'ollama-qwen-8b agentbench-fc/os 134 10 52',
      'ollama-qwen-8b agentbench-fc/shop 60 0 33.69',
    ]);
  });
});
