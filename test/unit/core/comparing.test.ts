import { expect, test } from 'vitest';
import { estimateOverall, PAPER_MEANS, repeats } from '../../../src/core/metrics.ts';
import { comparePaired } from '../../../src/core/paired.ts';
import { Random } from '../../../src/core/random.ts';
import { mcNemar } from '../../../src/core/statistics.ts';
import { paperScores } from '../../../src/report/paper.ts';
import { indexOf } from '../../../src/report/standing.ts';
import { hasShared, readGolden } from '../../support/shared.ts';

const times = (n, value) => Array(n).fill(value);
const byTask = (scores) => new Map(scores.map((score, task) => [String(task), score]));
const compare = (first, second) => comparePaired(byTask(first), byTask(second));
const result = (pack, task, score, more) => ({
  pack,
  env: pack,
  task: String(task),
  trial: 0,
  status: 'completed',
  score,
  ...more,
});

test.each([
  [8, 2, 0.109375],
  [6, 0, 0.03125],
  [15, 5, 0.041389],
  [0, 0, 1],
  [3000, 3000, 1],
])('the exact McNemar test of %i against %i', (b, c, p) => {
  expect(mcNemar(b, c)).toBeCloseTo(p, 6);
});

test('pass or fail is decided by the exact test, however eager the interval', () => {
  const paired = compare([...times(8, 1), ...times(12, 0)], [...times(8, 0), 1, 1, ...times(10, 0)]);
  expect(paired).toMatchObject({
    tasks: 20,
    difference: 0.3,
    wins: [8, 2],
    test: 'McNemar',
    p: expect.closeTo(0.109375, 6),
  });
  expect(paired.interval).toEqual([expect.closeTo(0, 1), expect.closeTo(0.55, 1)]);
  expect(paired.better).toBeUndefined();
  expect(compare(times(6, 0), times(6, 1)).better).toBe(1);
});

test('the number of tasks that it asks for does show the gap about four times in five', () => {
  const { tasks, more } = compare([...times(8, 1), ...times(12, 0)], [...times(8, 0), 1, 1, ...times(10, 0)]);
  const random = new Random('power');
  const shown = times(500).filter(() => {
    const draws = times(tasks + more.tasks).map(() => random.next());
    return (
      mcNemar(draws.filter((draw) => draw < 0.4).length, draws.filter((draw) => draw > 0.9).length) < 0.05
    );
  });
  expect(shown.length / 500).toBeGreaterThan(0.68);
  expect(shown.length / 500).toBeLessThan(0.88);
});

test('graded scores need enough tasks too, and only shared tasks count', () => {
  expect(compare([0.5, 0.6, 0.7], [0.1, 0.1, 0.1, 1])).toMatchObject({
    tasks: 3,
    test: 'sign-flip',
    more: {},
  });
  expect(compare(times(8, 0.5), times(8, 0.25)).better).toBe(0);
  expect(compare(times(20, 0), times(20, 0)).more.tasks).toBeGreaterThan(50);
  expect(compare([], [1])).toBeUndefined();
});

test('pass^k and pass@k', () => {
  const results = [4, 3, 1, 0].flatMap((passes, task) =>
    [0, 1, 2, 3].map((trial) => result('p', task, Number(trial < passes), { trial })),
  );
  expect(repeats(results)).toEqual([
    { k: 1, all: 0.5, any: 0.5 },
    { k: 2, all: 0.375, any: 0.625 },
    { k: 3, all: 0.3125, any: 0.6875 },
    { k: 4, all: 0.25, any: 0.75 },
  ]);
  expect(repeats(results.filter(({ trial }) => trial === 0))).toEqual([]);
});

test('the index weighs environments alike, and leaves out official packs', () => {
  const index = indexOf([
    result('db', 1, 1),
    result('db', 2, 1),
    result('db', 3, 1),
    result('cards', 1, 0),
    result('agentbench/db', 1, 0, { env: 'db' }),
  ]);
  expect(index).toMatchObject({
    score: 0.5,
    environments: 2,
    quick: false,
    areas: { code: { score: 1 }, game: { score: 0 } },
  });
});

test('the overall score has an interval around it', () => {
  const results = Object.keys(PAPER_MEANS).flatMap((pack) =>
    times(20).map((_, task) => result(pack, task, Number(task < 5))),
  );
  const { score, interval } = estimateOverall(results);
  expect(score).toBeCloseTo(Object.values(PAPER_MEANS).reduce((total, mean) => total + 25 / mean / 8, 0));
  expect(interval[0]).toBeLessThan(score - 0.3);
  expect(interval[1]).toBeGreaterThan(score + 0.3);
  expect(estimateOverall(results.slice(20)).score).toBeNull();
});

test.skipIf(!hasShared)("the paper's models are shown with their published overall scores", () => {
  const shown = new Map(paperScores('overall').map(({ model, score }) => [model, score]));
  for (const { model, overall } of readGolden('paper-results').table3.rows)
    expect(Math.abs(shown.get(model) - overall)).toBeLessThan(0.01);
});
