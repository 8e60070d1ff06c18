import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { FIXTURES, outcomeOf, readLines, runOnEngine } from '../../../scripts/mysql/cases.ts';

const sqlJs = await initSqlJs();

/** Each line is a model-written case, followed by what MySQL 8.0.33 gave for it. */
const read = (file) => readLines(new URL(file, FIXTURES)).map((line) => JSON.parse(line));

test.each(read('agreed.jsonl'))('%s', (line, ...recorded) => {
  expect(outcomeOf(line, runOnEngine(sqlJs, line))).toEqual(recorded);
});

test.each(read('different.jsonl'))('is still a known difference: %s', (line, ...recorded) => {
  expect(outcomeOf(line, runOnEngine(sqlJs, line))).not.toEqual(recorded);
});
