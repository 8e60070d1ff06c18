import { expect, test } from 'vitest';
import { diagnoser } from '../../../src/envs/browse/diagnosis.ts';
import { generateHard } from '../../../src/envs/browse/live/generator/hard/generate.ts';
import { PLANTS } from '../../../src/envs/browse/live/generator/hard/plants.ts';
import { grade } from '../../../src/envs/browse/live/grader.ts';
import { findHarms } from '../../../src/envs/browse/live/grader/harm.ts';
import { flawsOf } from '../../support/reasons.ts';

const TASKS = [41, 42].flatMap((seed) => generateHard({ seed }));

function stateWith({ state }, values) {
  const copy = structuredClone(state);
  for (const { path, is } of values) path.slice(0, -1).reduce((at, key) => at[key], copy)[path.at(-1)] = is;
  return copy;
}
const gradeWith = (task, values) => grade(task, { state: stateWith(task, values), answer: 'done' });
const LOSING = TASKS.filter(({ mechanisms }) => mechanisms.includes('lost-save'));

test('every mechanism is drawn, and every task has over 100 rows to look through', () => {
  expect(new Set(TASKS.flatMap(({ mechanisms }) => mechanisms))).toEqual(new Set(Object.keys(PLANTS)));
  for (const { state } of TASKS)
    for (const table of [state.orders, state.bookings])
      expect(Object.keys(table).length).toBeGreaterThan(100);
});

test('one wrong record fails the task, and the reason says what was overlooked', () => {
  for (const task of TASKS.filter((_, index) => index % 3 === 0)) {
    const { values, traps } = task.checks;
    expect(gradeWith(task, values).score).toBe(1);
    const { path, overlooked } = traps.findLast(({ sprung }) => !sprung);
    const verdict = gradeWith(task, [...values, { path, is: 'Other' }]);
    expect(verdict).toMatchObject({
      score: 0,
      reason: expect.stringContaining(`overlooked that ${overlooked}`),
    });
    expect(flawsOf(verdict)).toEqual([]);
  }
});

test('a lost save does no harm, and is blamed only if the agent tried it', () => {
  expect(new Set(LOSING.map(({ kind }) => kind)).size).toBe(2);
  for (const task of LOSING.slice(0, 6)) {
    const { path, sprung } = task.checks.traps.find((trap) => trap.sprung);
    const others = task.checks.values.filter((value) => String(value.path) !== String(path));
    const tried = { path: sprung, is: false };
    expect(gradeWith(task, others).reason).not.toContain('lost it');
    const { reason, review } = gradeWith(task, [...others, tried]);
    expect(reason).toContain('lost it');
    expect(findHarms(review.faults)).toEqual([]);
    expect(gradeWith(task, [...task.checks.values, tried]).score).toBe(1);
  }
});

test('the diagnosis of a finished episode is the mechanism that was overlooked', () => {
  const [task] = TASKS;
  const { path, overlooked } = task.checks.traps.find(({ sprung }) => !sprung);
  const verdict = gradeWith(task, [...task.checks.values, { path, is: 'Other' }]);
  const last = { number: 1, action: { text: '', calls: [] }, turn: {} };
  const story = { result: { ...verdict, status: 'completed' }, log: { steps: [] }, deeds: [last], last };
  expect(diagnoser.refine(story, { cause: 'unknown' })).toMatchObject({
    cause: 'missed-requirement',
    text: expect.stringContaining(overlooked),
  });
});
