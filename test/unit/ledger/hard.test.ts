import { describe, expect, test } from 'vitest';
import { environment } from '../../../src/envs/ledger/environment.ts';
import { MECHANISMS } from '../../../src/envs/ledger/generator/hard/firm.ts';
import { generateHard } from '../../../src/envs/ledger/generator/hard/generate.ts';
import { reckon } from '../../../src/envs/ledger/generator/hard/terms.ts';
import { answerOf } from '../../../src/envs/ledger/grader/answer.ts';
import { wrongBalances } from '../../../src/envs/ledger/grader/balances.ts';
import { addUp, move, subtract, sumsOf, writeSums } from '../../../src/envs/ledger/world/sums.ts';
import { playCalls, playReference } from '../../support/ledger.ts';

const tasks = generateHard({ seed: 7004 });
const append = (date, sums) => ['append_entries', { text: writeSums(date, 'Correction', sums) }];

test.each(MECHANISMS)('overlooking %s fails the task, and the reason says why', async (mechanism) => {
  const task = tasks.find(({ mechanisms }) => mechanisms.includes(mechanism));
  expect((await playReference(task)).result.score).toBe(1);
  const { result } = await playReference(environment.overlook(task, mechanism));
  const whys = task.closing.faults.filter((fault) => fault.mechanism === mechanism).map(({ why }) => why);
  expect(result.score).toBe(0);
  expect(
    whys.some((why) => result.reason.includes(why)),
    result.reason,
  ).toBe(true);
});

test('money covers the oldest invoice first, whatever it was sent for, and a returned cheque covers nothing', () => {
  const tier = { percent: 2, rebateDays: 10, creditDays: 14, points: 5 };
  const invoices = [
    { day: 0, cents: 30_000, received: 5, isReturned: true },
    { day: 4, cents: 10_100, received: 10 },
    { day: 8, cents: 50_000, received: 17 },
  ];
  // 101 and 200 dollars earn the rebate. 199 are 3 days late, and the last 300 are 9 days late.
  expect(reckon(invoices, () => tier, 31)).toEqual([602, 165]);
});

test('the books that are handed over have no error, and in an audit the bank agrees', () => {
  for (const task of tasks) {
    const { start } = answerOf(task);
    expect(start.errors).toEqual([]);
    expect('Assets:Bank' in wrongBalances(task.closing, start), task.id).toBe(task.kind === 'close');
  }
});

describe('the check', () => {
  const task = tasks.at(-1);
  const { start } = answerOf(task);
  const { date } = task.closing;
  const due = subtract({}, wrongBalances(task.closing, start));
  const scoreOf = async (...calls) => (await playCalls(task, calls)).result.score;
  const transactions = [...start.items.values()].filter(({ entry }) => entry.type === 'transaction');

  test('accepts any entries of the open month that give the right balances', async () => {
    const { id, entry } = transactions.at(-1);
    expect(await scoreOf(append(date, due))).toBe(1);
    expect(
      await scoreOf(['delete_entry', { id }], append(`${date.slice(0, 8)}01`, addUp([due, sumsOf(entry)]))),
    ).toBe(1);
  });

  test("gives a customer's terms, rebates and interest where no fault explains the difference", async () => {
    const [account, working] = Object.entries(task.closing.workings)[0];
    const { result } = await playCalls(task, [
      append(date, addUp([due, move(1, 'Income:Interest', account)])),
    ]);
    expect(result.reason).toContain(working);
  });

  test('refuses a cent on the wrong account, a late date and a write in the locked month', async () => {
    expect(await scoreOf(append(date, addUp([due, move(1, 'Expenses:Fuel', 'Expenses:Meals')])))).toBe(0);
    expect(await scoreOf(append('2030-01-01', due))).toBe(0);
    expect(await scoreOf(append(task.lockDate, due))).toBe(0);
  });
});
