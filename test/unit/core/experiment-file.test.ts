import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readExperimentFlags } from '../../../src/cli/experiment-flags.ts';
import { fileNameOf } from '../../../src/cli/experiment-folder.ts';
import { readRunFlags } from '../../../src/cli/run-flags.ts';
import { applySettings } from '../../../src/core/dialogue.ts';
import { scratchFolder } from '../../support/app.ts';

/** The orders that the launcher makes of a file, which lies in a folder with some others. */
async function read(content, others = {}) {
  const folder = path.join(scratchFolder(), 'in');
  mkdirSync(folder);
  const text =
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, '\t');
  for (const [name, data] of Object.entries({ 'e.yaml': text, ...others }))
    writeFileSync(path.join(folder, name), data);
  const { entrants } = await readExperimentFlags([
    path.join(folder, 'e.yaml'),
    '--out',
    path.join(folder, 'out'),
  ]);
  return entrants.map(({ order }) => order.config);
}

const BASE = { packs: ['db'], models: ['noop'] };

test("an agent's fields mean what the flags of run do", async () => {
  const agent = {
    name: 'a',
    agent: 'plan',
    protocol: 'tools',
    prompt: 'Careful.',
    maxSteps: 3,
    example: false,
    noise: 'flaky,dirty-data',
    set: { top_p: 0.9 },
    helperModel: 'ollama:h',
    trials: 2,
  };
  const model = { name: 'm', spec: 'openai:x', baseUrl: 'http://localhost:1/v1' };
  const flags = `--pack db --level 2 --limit 4 --model openai:x --base-url ${model.baseUrl} --out x --agent plan
    --protocol tools --prompt Careful. --max-steps 3 --example off --noise flaky,dirty-data --set top_p=0.9
    --helper-model ollama:h --trials 2`;
  const { order } = await readRunFlags([...flags.split(/\s+/), '--name', 'm / a']);
  expect(await read({ packs: 'db', level: 2, limit: 4, models: [model], agents: [agent] })).toEqual([
    order.config,
  ]);
});

test("agents start from the top's fields, and paths count from the file's folder", async () => {
  const agents = [{}, { temperature: 0, set: ['top_k=5'], instructions: { os: { text: 'Inline.' } } }];
  const file = { ...BASE, temperature: 1, set: { top_k: 1, top_p: 0.5 }, instructions: 'db=p.txt', agents };
  expect((await read(file, { 'p.txt': 'From a file.' })).map(({ settings }) => settings)).toEqual([
    { temperature: 1, parameters: { top_k: 1, top_p: 0.5 }, instructions: { 'db/main': 'From a file.' } },
    {
      temperature: 0,
      parameters: { top_k: 5, top_p: 0.5 },
      instructions: { 'db/main': 'From a file.', 'os/main': 'Inline.' },
    },
  ]);
});

test('a BOM, CRLF and UTF-16 read like a clean file', async () => {
  const clean = 'packs: [db]\nmodels:\n  - noop\nprompt: |\n  Één\n  two\n';
  const windows = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
  const expected = await read(clean);
  expect(expected[0].settings.prompt).toBe('Één\ntwo');
  expect([await read(windows), await read(Buffer.from(windows, 'utf16le'))]).toEqual([expected, expected]);
});

test("every pair has a name of its own, and each model's agents come together", async () => {
  const models = ['ollama:q:4b', 'ollama:q:4b', { name: 'Q:4b 2', spec: 'noop' }];
  expect((await read({ ...BASE, models, agents: ['react', { name: 7 }] })).map(({ name }) => name)).toEqual(
    ['q:4b', 'q:4b 3', 'Q:4b 2'].flatMap((model) => [`${model} / react`, `${model} / 7`]),
  );
  expect(await read(BASE)).toMatchObject([{ name: 'noop' }]);
});

test('names become file names that are safe and never collide', () => {
  const names = [
    'q4',
    '../q4',
    'q4/',
    'q:4',
    'q-4',
    'q--4',
    '..',
    '模型',
    '型模',
    'x'.repeat(90),
    'x'.repeat(89),
  ];
  const files = names.flatMap((model) => names.map((agent) => fileNameOf({ model, agent })));
  expect(files[0]).toBe('q4--q4.jsonl');
  expect(new Set(files).size).toBe(files.length);
  for (const file of files) expect(file).toMatch(/^[a-z\d][\w.-]{1,150}\.jsonl$/);
});

test.each([
  ['', 'is not an experiment'],
  ['packs: [db\nmodels: x', 'neither JSON nor YAML'],
  ['packs: [db]\nmodels:\n  - { spec: a, spec: b }', 'Map keys must be unique at line 3, column 16.'],
  ['packs: db\npacks: os', /unique at line 2/],
  ['models: &a [*a]', 'is not an experiment'],
  [{ packs: ['db'] }, '"models" should be a list'],
  [{ models: ['noop'] }, '"packs" should name at least one pack'],
  [{ ...BASE, packs: ['bd'] }, 'There is no pack or file "bd"'],
  [{ ...BASE, limits: 3 }, 'there is no field "limits"'],
  [{ ...BASE, models: [{ name: 'm' }] }, 'model 1: "spec" is missing'],
  [{ ...BASE, models: ['noop', { spec: 'openai:m', apiKey: 'sk-1' }] }, 'model 2: "apiKey" is not read'],
  [{ ...BASE, models: ['olama:m'] }, 'names no back end'],
  [{ ...BASE, agents: [{ name: 'a' }, { name: 'A ' }] }, 'two agents are named "A"'],
  [{ ...BASE, agents: [{ temprature: 1 }] }, /agent 1: there is no field "temprature".*temperature/],
  [{ ...BASE, agents: [{ seed: 1 }] }, '"seed" belongs at the top'],
  [
    { ...BASE, agents: [{ name: 'hot', maxSteps: 0 }] },
    'noop / hot: "maxSteps" takes a number of at least 1',
  ],
  [{ ...BASE, agents: [{ temperature: [1] }] }, '"temperature" should be a text or a number'],
  [{ ...BASE, agents: [{ set: { api_key: 'x' } }] }, 'a key never is'],
  [{ ...BASE, agents: [{ agent: { name: 'a.js', code: 'export default (' } }] }, 'a.js'],
  [{ ...BASE, models: Array(501).fill('noop') }, 'The limit is 500'],
])('%j is refused: %s', async (file, cause) => {
  const error = await read(file).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toMatch(cause);
});

test('the example is three models by two agents', async () => {
  const example = path.resolve(import.meta.dirname, '../../../examples/experiment.yaml');
  const { entrants } = await readExperimentFlags([example, '--out', scratchFolder()]);
  expect(entrants.map(({ out }) => path.basename(out))).toEqual(
    ['small', 'large', 'chance'].flatMap((model) => [`${model}--plain.jsonl`, `${model}--careful.jsonl`]),
  );
});

test('a second --model is not played, and the warning points to experiments', async () => {
  const told = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => told.mockRestore());
  const { order } = await readRunFlags('--pack db --model noop --model=random --out x'.split(' '));
  expect(order.config.model.spec).toBe('random');
  expect(told.mock.calls).toEqual([[expect.stringMatching(/only the last --model.*benchtop experiment/)]]);
});

test('the prompt goes before the instructions of every conversation, edited or not', () => {
  const rules = {
    maxSteps: 5,
    briefs: { main: { instructions: 'Own.' }, other: { instructions: 'Other.' } },
  };
  const { briefs } = applySettings('x', rules, {
    prompt: 'In {steps}.',
    instructions: { 'x/main': 'Edited.' },
  });
  expect([briefs.main.instructions, briefs.other.instructions]).toEqual([
    'In 5.\n\nEdited.',
    'In 5.\n\nOther.',
  ]);
});
