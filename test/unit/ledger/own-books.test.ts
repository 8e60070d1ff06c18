import { expect, test } from 'vitest';
import { answerOf } from '../../../src/envs/ledger/grader/answer.ts';
import { resolveInclude } from '../../../src/engines/beancount/includes.ts';
import { readBooks } from '../../../src/envs/ledger/own/read-books.ts';
import { describeDestination } from '../../../src/models/destination.ts';
import { tasksIn } from '../../support/files.ts';
import { OWN_BOOKS, playCalls, playReference } from '../../support/ledger.ts';

const drop = (texts, save = (text) => text) =>
  tasksIn(Object.entries(texts).map(([name, text]) => [name, save(text)]));

const tasks = await drop({ ...OWN_BOOKS, 'README.md': 'Notes', 'draft.bean': '2024-01-05 * "Stray"\n' });

test('a folder gives tasks of four families, and notes on its plugin and its error', () => {
  expect(new Set(tasks.map(({ kind }) => kind))).toEqual(
    new Set(['enter', 'reconcile', 'repair', 'refuse-or-ask']),
  );
  expect(tasks[0].files.map(({ path }) => path).sort()).toEqual(Object.keys(OWN_BOOKS).sort());
  expect(tasks[0].notes).toEqual([
    expect.stringContaining('Plugins are not run: beancount.plugins.implicit_prices'),
    expect.stringMatching(/1 error of its own.*\nhaupt.beancount:13 unbalanced: [^\n]*$/),
  ]);
});

test("the reference solver passes every task despite the ledger's own error, and doing nothing none", async () => {
  for (const task of tasks) {
    expect(answerOf(task).right.errors.map(({ kind }) => kind)).toEqual(['unbalanced']);
    expect((await playReference(task)).result, task.id).toMatchObject({ score: 1, confidential: true });
    expect((await playCalls(task, [])).result.score, task.id).toBe(0);
  }
});

test("the checker tells the agent to leave the ledger's own errors alone", async () => {
  const { log } = await playCalls(tasks[0], [['check_ledger', {}]]);
  expect(log.steps[0].turn.observations[0].text).toMatch(
    /^The ledger has no errors, apart from older ones[^\n]*$/,
  );
});

test.each([
  ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('files saved with %s give the same tasks', async (_, save) => {
  expect(await drop(OWN_BOOKS, save)).toEqual(tasks);
});

test('a file without those that it includes says what to do', async () => {
  await expect(drop({ 'haupt.beancount': OWN_BOOKS['haupt.beancount'] })).rejects.toThrow(
    /Give the whole folder[^]*haupt.beancount:5 include: "konten.beancount"/,
  );
});

test('a ledger that leaves opening its accounts to a plugin can be used', async () => {
  const months = Object.entries(OWN_BOOKS).flatMap(([name, text]) => (name.startsWith('jahre') ? text : []));
  const text = `plugin "beancount.plugins.auto_accounts"\n${months.join('\n')}`;
  const { tasks: made } = readBooks({
    name: 'books.txt',
    text: text.replaceAll('Aktiva', 'Assets').replaceAll('Ausgaben', 'Expenses'),
  });
  expect(made.length).toBeGreaterThan(10);
  for (const task of made) expect((await playReference(task)).result.score, task.id).toBe(1);
});

test('a file of accounts that nothing includes does not stop the ledger beside it', async () => {
  expect(await drop({ ...OWN_BOOKS, 'accounts.bean': '2020-01-01 open Assets:Old\n' })).toEqual(tasks);
});

test('an entry with an empty payee goes by its narration, but a stored copy gives the tasks that it gave', async () => {
  const entry = (words, day) =>
    `2024-03-0${day} * ${words}\n  Expenses:Food  ${day}1.50 EUR\n  Assets:Bank\n`;
  const opens = '2024-01-01 open Assets:Bank\n2024-01-01 open Expenses:Food\n';
  const text =
    opens + ['"" "Bread"', '"" "Milk"', '"" "Bread"'].map((words, at) => entry(words, at + 1)).join('');
  const made = await drop({ 'a.bean': text });
  expect(made.map(({ kind }) => kind)).toContain('reconcile');
  for (const task of made) expect((await playReference(task)).result.score, task.id).toBe(1);

  const files = [{ path: 'a.bean', text: text + entry('"Dairy" ""', 4) }];
  const stored = readBooks({ name: 'a.bean', text: JSON.stringify({ format: 'benchtop-books', files }) });
  expect(stored.tasks.map(({ request }) => request).join()).toMatch(/^(?!.*(?:Bread|Milk)).*Dairy/s);
});

test('files that include each other, an empty one and one past the limit are reported', async () => {
  const circular = await drop({
    ...OWN_BOOKS,
    'konten.beancount': `${OWN_BOOKS['konten.beancount']}include "haupt.beancount"\n`,
  });
  expect(circular[0].notes.join()).toContain('haupt.beancount is included twice');
  await expect(drop({ 'a.beancount': '\n' })).rejects.toThrow('a.beancount is empty');
  await expect(drop({ 'a.beancount': ';'.repeat(16_000_001) })).rejects.toThrow('larger than 16 MB');
});

test.each([
  ['b/main.bean', '../a/x.bean', ['a/x.bean', 'b/x.bean'], ['a/x.bean']],
  [
    'main.bean',
    '**/20[12]?.bean',
    ['2024.bean', 'y/z/2019.bean', 'y/2030.bean'],
    ['2024.bean', 'y/z/2019.bean'],
  ],
  ['main.bean', 'years/2024.bean', ['main.bean', '2024.bean'], ['2024.bean']],
  ['b/main.bean', '/home/me/b/x.bean', ['b/x.bean'], ['b/x.bean']],
  ['b/main.bean', 'x.bean', ['b/old/x.bean'], []],
])('%s including %s among %j finds %j', (from, pattern, paths, found) => {
  expect(resolveInclude(from, pattern, paths)).toEqual(found);
});

test.each([
  [{ spec: 'anthropic:x' }, true],
  [{ spec: 'ollama:qwen3:4b' }, false],
  [{ spec: 'ollama:gpt-oss:120b-cloud' }, true],
  [{ spec: 'ollama:x', baseUrl: '192.168.1.4:11434' }, true],
  [{ spec: 'openai:x', baseUrl: 'http://127.0.0.1:8080/v1' }, false],
  [{ spec: 'webllm:x', baseUrl: 'https://mirror.example' }, false],
  [{ spec: 'reference' }, false],
])('whether %j takes text off the machine: %s', (choice, leaves) => {
  expect(describeDestination(choice).leaves).toBe(leaves);
});
