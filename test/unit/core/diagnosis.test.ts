import { expect, test } from 'vitest';
import { rankCauses } from '../../../src/report/causes.ts';
import { diagnose } from '../../../src/report/diagnose.ts';
import { endingsGrid } from '../../../src/report/endings.ts';
import { PAPER_ENDINGS } from '../../../src/report/paper.ts';
import { findText } from '../../../src/report/search.ts';
import { hasShared, readGolden } from '../../support/shared.ts';
import { answer, builtInTask, operation, playDb } from '../../support/db.ts';
import { replying } from '../../support/play.ts';

const [LOOK, BROKEN, WRONG] = [operation('SELECT name FROM products'), operation('SELEKT'), answer('["?"]')];
const EXAMPLE = operation("SELECT age FROM pets WHERE name = 'Biscuit';").replace(
  'Let me see.',
  'I will look up the age in the table.',
);
const play = async (replies, plan) => playDb(await builtInTask('stock-1'), replying(...replies), plan);

const { solution, check } = await builtInTask('stock-1');
const [RIGHT, COUNT] = [operation(solution[0].sql), operation('SELECT COUNT(*) + 1000 FROM products')];
const NOTHING = operation("SELECT name FROM products WHERE name = 'no such'");
const FIVE = { settings: { maxSteps: 5 } };
const distinct = (n) => operation(`SELECT ${1000 + n}`);

test.each([
  ['prose', [LOOK, 'It is 14.'], {}, 'format 2', 'It said “It is 14.”'],
  ['prose to the end', [LOOK, 'Hm.'], { ...FIVE, protocol: 'lenient' }, 'format 2', 'So did 3 later replies'],
  ['a reply cut short', [{ text: 'Let me think about', cut: true }], {}, 'format 1', 'token limit'],
  ["a model's empty reply", [{ text: '', usage: { output: 1 } }], {}, 'format 1', 'was empty'],
  ['giving up in prose', [LOOK, 'Sorry, I cannot answer that.'], {}, 'gave-up 2', 'took no action'],
  ['giving up by an empty answer', [answer('[]')], {}, 'gave-up 1', 'Without trying anything'],
  ['a loop', [distinct(0), LOOK], FIVE, 'loop 3', 'Step 3 repeated step 2'],
  ['a loop of two', [LOOK, COUNT, LOOK, COUNT, LOOK], FIVE, 'loop 3', '3 of 3 steps'],
  [
    'the example, copied',
    [EXAMPLE],
    FIVE,
    'bad-call 1',
    'the table pets, which does not exist. 4 retries repeated that.',
  ],
  [
    'a wrong name',
    [operation('SELECT * FROM product'), BROKEN, WRONG],
    {},
    'bad-call 1',
    'it is named `products`',
  ],
  ['an error and then an answer', [LOOK, BROKEN, WRONG], {}, 'ignored-error 2', 'syntax error near “SELEKT”'],
  [
    'an error that was mended',
    [BROKEN, distinct(1), answer('["1001"]')],
    {},
    'wrong-approach 2',
    'gave “[(1001,)]”',
  ],
  [
    'a wrong result, and a look after it',
    [distinct(1), LOOK, answer('["1001"]')],
    {},
    'wrong-approach 1',
    'The right answer is',
  ],
  ['an empty result, reported', [NOTHING, answer('["0"]')], {}, 'wrong-approach 1', 'found nothing'],
  ['an empty result, and no answer', [NOTHING, answer('[]')], {}, 'gave-up 2', 'gave no answer'],
  [
    'the right value among others, all reported',
    [
      operation(`SELECT 4711 UNION (${solution[0].sql.replace(';', '')})`),
      answer(`["4711", "${check.answers[0]}"]`),
    ],
    {},
    'wrong-approach 1',
    'The right answer is',
  ],
  ['"I cannot" with a plan', ['I cannot see it yet, so I will look.'], {}, 'format 1', 'held no action'],
  [
    'the right number among many',
    [operation(`SELECT 1001, 1002, 1003, 1004, 1005, ${check.answers[0]}`), answer('["4711"]')],
    {},
    'made-up 2',
    'No result',
  ],
  [
    'the right number, and then a wrong query',
    [operation(`SELECT 1001, ${check.answers[0]}`), distinct(7), answer('["1007"]')],
    {},
    'wrong-approach 2',
    'gave “[(1007,)]”',
  ],
  ['an answer at once', [answer('["4711"]')], {}, 'made-up 1', 'looked at nothing'],
  ['an answer from nowhere', [NOTHING, answer('["4711"]')], {}, 'made-up 2', 'No result had shown that'],
  [
    'the right result, and another answer',
    [RIGHT, answer('["4711"]')],
    {},
    'misreported 2',
    `“${check.answers[0]}”`,
  ],
  ['new things to the end', [1, 2, 3, 4, 5].map(distinct), FIVE, 'out-of-steps 5', 'still trying new things'],
])('%s', async (_, replies, plan, expected, words) => {
  const episode = await play(replies, { ...plan, env: 'db' });
  const { cause, step, text } = await diagnose(episode);
  expect([`${cause} ${step}`, text]).toEqual([expected, expect.stringContaining(words)]);
});

test('a statement that is given as the answer was never run', async () => {
  const replies = replying(answer('["UPDATE products SET price = 1"]'));
  expect(
    await diagnose(await playDb(await builtInTask('raise-prices-1'), replies, { env: 'db' })),
  ).toMatchObject({
    cause: 'missed-requirement',
    text: 'Step 1 gave the statement as its answer, and never ran it.',
  });
});

test('a pass has no diagnosis, a flagged task is at fault, and a log without steps is not judged', async () => {
  const { result, log } = await play([WRONG]);
  expect(await diagnose({ result: { ...result, score: 1 }, log })).toBeUndefined();
  expect(await diagnose({ result: { ...result, flag: 'Its label is wrong.' }, log })).toMatchObject({
    cause: 'defective-task',
    text: expect.stringMatching(/^The task is at fault. Its label is wrong. What the agent did: /),
  });
  expect(await diagnose({ result, log: { steps: [] } })).toMatchObject({ cause: 'unknown' });
});

test("the task is lost under the paper's history rule only", async () => {
  const replies = [1, 2, 3].map((n) => `${'word '.repeat(1500)}\n${distinct(n)}`);
  const under = async (history) =>
    diagnose(await play([...replies, answer('["4711"]')], { env: 'db', settings: { history } }));
  expect(await under('paper')).toMatchObject({ cause: 'lost-task', step: 4 });
  expect(await under('keep-task')).toMatchObject({ cause: 'made-up', step: 4 });
});

test('causes are ranked by the score that they cost, with unknown last', () => {
  const failures = [
    ['unknown', 0],
    ['unknown', 0],
    ['loop', 0.8],
    ['loop', 0.8],
    ['format', 0],
  ];
  const ranked = rankCauses(
    failures.map(([cause, score], task) => ({ cause, result: { pack: 'db', task: `${task}`, score } })),
    10,
  );
  expect(ranked.map(({ cause, cost }) => `${cause} ${cost.toFixed(2)}`)).toEqual([
    'format 0.10',
    'loop 0.04',
    'unknown 0.20',
  ]);
});

test("the endings are shares of the scored episodes, beside the paper's", () => {
  const results = ['completed', 'completed', 'completed', 'task-limit', 'error'].map((status) => ({
    env: 'db',
    status,
  }));
  expect(endingsGrid([...results, { env: 'ledger', status: 'completed' }]).slice(1)).toEqual([
    ['db', '4', '75.0 (37.9)', '0.0 (0.7)', '0.0 (53.3)', '0.0 (0.0)', '25.0 (8.0)'],
    ['ledger', '1', '100.0', '0.0', '0.0', '0.0', '0.0'],
  ]);
});

test.skipIf(!hasShared)("the paper's endings are the published ones", () => {
  const published = readGolden('paper-results').table4.rows.map((row) => Object.values(row).slice(1));
  expect([...PAPER_ENDINGS.values()]).toEqual(published);
});

test('a search finds the first step that holds the text', async () => {
  const { log } = await play([operation('SELECT 1'), LOOK, WRONG]);
  expect(['from PRODUCTS', 'what is the stock', 'role'].map((text) => findText(log, text))).toEqual([
    2,
    0,
    undefined,
  ]);
});

test('progress rises with each milestone, and a dump of the table is none', async () => {
  const progress = async (...replies) => (await play([...replies, WRONG])).result.metrics.progress;
  expect(await progress(BROKEN)).toBe(0);
  expect(await progress(operation('SELECT * FROM products'))).toBeCloseTo(1 / 3);
  expect(await progress(operation(solution[0].sql))).toBeCloseTo(2 / 3);
});
