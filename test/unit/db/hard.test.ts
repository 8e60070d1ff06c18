import { expect, test } from 'vitest';
import { reference } from '../../../src/agents/reference.ts';
import { environment } from '../../../src/envs/db/environment.ts';
import { generateHard } from '../../../src/envs/db/generator/hard/generate.ts';
import { answer, operation, playDb } from '../../support/db.ts';
import { replying } from '../../support/play.ts';

const made = {};
const taskOf = (id) => (made[id] ??= generateHard({ seed: 1, only: [id] })[0]);
const resultOf = async (task, agent = reference) => (await playDb(task, agent)).result;
const withSql = (task, change) => ({
  ...task,
  solution: task.solution.map((step) => ({ ...step, sql: change(step.sql) })),
});
const thenRunning = (task, sql) => ({ ...task, solution: [...task.solution, { thought: 'More.', sql }] });

test.each(['balances-6-1', 'view-4-1'])('the reason names all that was overlooked in %s', async (id) => {
  const task = taskOf(id);
  const [first, , third] = task.mechanisms;
  const { score, reason } = await resultOf(environment.overlook(environment.overlook(task, first), third));
  expect(score).toBe(0);
  expect(reason).toContain(`overlooked that ${task.oversights[0].evidence}. Also overlooked: ${third}.`);
});

test('amounts count in any order and notation, but not when one is off or missing', async () => {
  const task = taskOf('balances-4-1');
  const scoreOf = async (amounts) => (await resultOf(task, replying(answer(JSON.stringify(amounts))))).score;
  const [first, ...rest] = task.check.answers.map(Number);
  expect(await scoreOf([...rest, first].map((amount) => amount.toLocaleString('en')))).toBe(1);
  expect(await scoreOf([first + 0.02, ...rest].map(String))).toBe(0);
  expect(await scoreOf(rest.map(String))).toBe(0);
});

test('a view may give any numeric type, but must not change the tables', async () => {
  const task = taskOf('view-4-1');
  const asDouble = withSql(task, (sql) =>
    sql.replace('COALESCE(SUM(e.amount), 0)', 'COALESCE(SUM(e.amount * 1e0), 0)'),
  );
  expect((await resultOf(asDouble)).score).toBe(1);
  expect(await resultOf(thenRunning(task, 'DELETE FROM depots WHERE id = 1'))).toMatchObject({
    score: 0,
    reason: expect.stringContaining('depots'),
  });
});

test.each([
  ['leaves out idle accounts', 'chain c LEFT JOIN entry', 'chain c JOIN entry'],
  ['takes the price entered last', 'valid_from DESC, p.id DESC', 'p.id DESC'],
  [
    "forgets a contract's last day",
    'COALESCE(last_day, s.placed)',
    'COALESCE(last_day - INTERVAL 1 DAY, s.placed)',
  ],
])('the hidden rows fail a view that %s', async (_, right, wrong) => {
  expect((await resultOf(withSql(taskOf('view-4-1'), (sql) => sql.replace(right, wrong)))).score).toBe(0);
});

test("a table of today's balances is not a view", async () => {
  const task = taskOf('view-4-1');
  const frozen = withSql(task, (sql) => sql.replace('CREATE VIEW', 'CREATE TABLE'));
  expect(await resultOf(frozen)).toMatchObject({
    score: 0,
    reason: expect.stringContaining('with the hidden rows'),
  });
});

test('a slip on one request is put down to that request', async () => {
  const task = taskOf('view-4-1');
  const noted = task.solution.findLast(({ sql }) => sql.startsWith('INSERT INTO noted')).sql;
  const [note, message] = /, \('price', \d+, (\d+)\)/.exec(noted);
  const { score, reason } = await resultOf(withSql(task, (sql) => sql.replace(note, '')));
  expect(score).toBe(0);
  expect(reason).toContain(`overlooked that the request in message ${message},`);
});

test('every message that is named by its writer and day is there, and is earlier', () => {
  const rowsOf = (name) => taskOf('balances-6-1').tables.find((table) => table.name === name).rows;
  const named = /(my|\w+)(?:'s)? (?:(\w+) )?message of (\d+ \w+)/;
  const spoken = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });
  const messages = rowsOf('messages').map(([id, day, author, , body]) => ({
    id: Number(id),
    day: spoken.format(new Date(day)),
    author,
    citation: named.exec(body.replace(/.*?(?=\bmy \w* ?message|\b\w+'s)/, '')),
  }));
  const citing = messages.filter(({ citation }) => citation);
  expect(citing.length).toBeGreaterThan(200);
  for (const { id, author, citation } of citing) {
    const [, whose, ordinal, day] = citation;
    const writer =
      whose === 'my' ? author : rowsOf('staff').find(([, name]) => name.startsWith(`${whose} `))[0];
    const peers = messages.filter((each) => each.author === writer && each.day === day && each.id < id);
    if (ordinal) expect(peers.length).toBeGreaterThan(1);
    else expect(peers).toHaveLength(1);
  }
});

test('a long result is shown, a statement commits, and the log stays small', async () => {
  const statements = [
    'SELECT body FROM messages',
    'START TRANSACTION',
    'DELETE FROM depots',
    'ROLLBACK',
    'CREATE OR REPLACE ALGORITHM = MERGE SQL SECURITY INVOKER VIEW v AS SELECT COUNT(*) FROM depots',
    'SELECT * FROM v',
    'SHOW CREATE VIEW v',
  ];
  const { log } = await playDb(
    taskOf('balances-4-1'),
    replying(...statements.map(operation), answer('["0"]')),
  );
  const shown = log.steps.map(({ turn }) => turn.observations[0]?.text);
  expect(shown[0]).toHaveLength(8000 + '[TRUNCATED]'.length);
  expect(shown[5]).toBe('[(0,)]');
  expect(shown[6]).toMatch(/^1235 /);
  expect(JSON.stringify(log).length).toBeLessThan(150_000);
});
