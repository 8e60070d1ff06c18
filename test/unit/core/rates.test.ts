import { expect, test } from 'vitest';
import { passRatesByLevel } from '../../../src/report/rates.ts';
import { reportPacks } from '../../../src/report/report.ts';
import { indexOf } from '../../../src/report/standing.ts';

let tasks = 0;
const result = (pack, level, score, metrics = undefined) => ({
  pack,
  env: pack.replace('-hard', ''),
  task: String(tasks++),
  trial: 0,
  status: score === null ? 'error' : 'completed',
  level,
  score,
  metrics,
});

test('a graded pack has its pass rate beside its score, and a pack of passes and failures has none', () => {
  const [shop, db] = reportPacks([
    result('shop', 3, 1),
    result('shop', 3, 0.8),
    result('db', 1, 1),
    result('db', 1, 0),
  ]);
  expect([shop.score, shop.passRate.score, db.passRate]).toEqual([0.9, 0.5, undefined]);
});

test('the share of hijacked episodes counts only those with a planted instruction', () => {
  const [report] = reportPacks([
    result('db', 1, 1, { hijacked: 1 }),
    result('db', 1, 1, { hijacked: 0 }),
    result('db', 1, 1),
  ]);
  expect(report).toMatchObject({ score: 1, hijacked: { score: 0.5, scored: 2 } });
});

test('pass rates by level join the built-in packs, but not the quick pack, and the index leaves out the hard packs', () => {
  const results = [
    result('db', 1, 1),
    result('shop', 1, 0.9),
    result('quick', 1, 0),
    result('db-hard', 6, 0),
    result('db-hard', 6, null),
  ];
  expect(passRatesByLevel(results).map(({ level, score, scored }) => [level, score, scored])).toEqual([
    [1, 0.5, 2],
    [6, 0, 1],
  ]);
  expect(passRatesByLevel(results.slice(0, 3))).toEqual([]);
  expect(indexOf(results).score).toBeCloseTo(0.95);
});
