import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.ts';
import { generateHard, JOBS } from '../../../src/envs/toolbox/generator/hard/generate.ts';
import { grade } from '../../../src/envs/toolbox/grader.ts';
import { expectedOf } from '../../../src/envs/toolbox/grader/check.ts';
import { flawsOf } from '../../support/reasons.ts';

const tasksOf = (seed) => generateHard({ seed, only: ['payout-6-1', 'fleet-6-1'] });
const [payout, fleet] = tasksOf(31);
const scoreOf = async (task, answer) => (await grade(task, { answer })).score;

test('an amount may be written in any usual way, and must be right to the cent', async () => {
  const { value } = payout.check;
  expect(await scoreOf(payout, `${value.toLocaleString('en')} crowns`)).toBe(1);
  expect(await scoreOf(payout, (value + 0.01).toFixed(2))).toBe(0);
});

test('vessels may come in any order, and none may be missing or added', async () => {
  const numbers = fleet.check.items.map(([number]) => number);
  expect(await scoreOf(fleet, numbers.toReversed().join('\n'))).toBe(1);
  expect(await scoreOf(fleet, numbers.map((number) => number.slice(1)).join(','))).toBe(1);
  expect(await scoreOf(fleet, numbers.slice(1).join(', '))).toBe(0);
  expect(await scoreOf(fleet, [...numbers, 'V1'].join(', '))).toBe(0);
});

test.each([31, 32])('the reason says which mechanism of seed %i was overlooked', async (seed) => {
  for (const task of tasksOf(seed))
    for (const { check, overlooked } of task.misses) {
      const verdict = await grade(task, { answer: expectedOf(check) });
      expect(verdict).toMatchObject({ score: 0, reason: expect.stringContaining(overlooked) });
      expect(flawsOf(verdict)).toEqual([]);
    }
});

test('the names and columns of the attachments do not tell which mechanisms were drawn', () => {
  for (const { make, mechanisms } of Object.values(JOBS)) {
    const [none, all] = [[], mechanisms].map((drawn) =>
      make(new Random(1), drawn).attachments.map(({ path, sheets }) => [
        path,
        sheets?.map(({ rows }) => rows[0]),
      ]),
    );
    expect(all).toEqual(none);
  }
});
