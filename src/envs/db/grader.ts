import { shorten } from '../../lib/words.ts';
import type { Table } from '../../engines/mysql/database.ts';
import { withRules } from '../kit/tariff.ts';
import { fail, pass, passed, type Verdict } from '../kit/verdict.ts';
import type { Difference } from './scene.ts';
import { tableHash } from './grader/table-hash.ts';
import type { DbTask } from './task.ts';
import { describeDifferences, findDifferences, findLoss } from './grader/differences.ts';
import { builtInAccepts } from './grader/fc-answer.ts';
import { explainAmounts } from './grader/oversight.ts';
import { gradeView, readingOf } from './grader/view.ts';
import { acceptsAsWritten, hasDecimalComma, strayUnit } from './own/answers.ts';
import { RELEASES } from './release.ts';
import { listValues, valuesOf } from './grader/values.ts';

/** After a wrong change to the data, the verdict also has the rows that differ, for the view. */
export interface DbVerdict extends Verdict {
  differences?: Difference[];
}

/** What the agent left behind. */
export interface Work {
  /** Any JSON value, or `undefined` if the agent gave no answer. */
  answer: unknown;
  tables(): Table[];
  /** The tables after the task's own SQL. They show what is wrong when a hash differs. */
  solvedTables(): Promise<Table[]>;
  /** What a query prints while some rows are added, or `undefined` after a time-out. */
  readWith(added: Table[], sql: string): Promise<string | undefined>;
}

const RIGHT_TABLES = pass('The data is as it should be.');

export function gradeAnswer(task: DbTask, answer: unknown, labels: string[]): Verdict {
  const { release, notation, units } = task;
  const written = shorten(typeof answer === 'string' ? answer.trim() : JSON.stringify(answer), 200);
  const unit = strayUnit(answer, units);
  if (unit)
    return fail(`The answer ${written} is in ${unit}, but the right one is in ${units?.join(' and ')}.`);
  const isPlain = !notation || !hasDecimalComma(answer);
  if (
    (isPlain && RELEASES[release].accepts(answer, labels)) ||
    (notation && acceptsAsWritten(answer, labels, notation))
  )
    return pass(`The answer ${written || 'empty'} is right.`);

  const expected = `but ${listValues(labels) || 'an empty list'} ${labels.length > 1 ? 'were' : 'was'} expected.`;
  // Where only the form is wrong, the answer is quoted as it was written.
  if (isPlain && builtInAccepts(answer, labels))
    return fail(
      `The answer was ${written || 'empty'}, ${expected} The values agree, but this grader wants them in a list, quoted and spelled exactly so.`,
    );
  const given = isPlain ? listValues(valuesOf(answer)) : written;
  const verdict = fail(`${given ? `The answer was ${given}` : 'No answer was given'}, ${expected}`);
  const amounts = valuesOf(answer).map((value) => Number(String(value).replaceAll(',', '')).toFixed(2));
  return explainAmounts(task, verdict, labels, amounts, (result) => builtInAccepts(answer, result));
}

/** Upstream's hash of the task's table as it now stands. */
export function hashOf({ tables: [original] }: DbTask, found: Table[]): string | null {
  const table = found.find(({ name }) => name === original?.name);
  return tableHash(table, original?.columns.map(({ name }) => name) ?? []);
}

function compareTables(task: DbTask, wanted: Table[], found: Table[]): DbVerdict {
  const loss = findLoss(wanted, found);
  if (loss) return fail(loss);
  const differences = findDifferences(wanted, found);
  if (differences.length === 0) return RIGHT_TABLES;
  const untouched = findDifferences(task.tables, found).length === 0 ? 'Nothing was changed. ' : '';
  return {
    ...fail(untouched + describeDifferences(differences)),
    differences,
  };
}

/** The tables without the stray spaces that an untidy task's grading overlooks. */
export function tidied({ untidy }: DbTask, tables: Table[]): Table[] {
  if (!untidy) return tables;
  return tables.map((table) => ({
    ...table,
    rows: table.rows.map((row) => row.map((cell) => cell?.trim() ?? null)),
  }));
}

export function wantedTables(task: DbTask, changed: Table[]): Table[] {
  const others = tidied(task, task.tables).filter(({ name }) =>
    changed.every((table) => table.name !== name),
  );
  return [...changed, ...others];
}

function gradeTables(task: DbTask, changed: Table[], found: Table[]): DbVerdict {
  return compareTables(
    { ...task, tables: tidied(task, task.tables) },
    wantedTables(task, changed),
    tidied(task, found),
  );
}

/** Only the hash decides. `solve` gives the tables after the task's own SQL, which can show what is wrong. */
async function gradeHash(
  task: DbTask,
  hash: string,
  found: Table[],
  solve: () => Promise<Table[]>,
): Promise<DbVerdict> {
  if (hashOf(task, found) === hash) return RIGHT_TABLES;
  const solved = await solve();
  const explained = hashOf(task, solved) === hash ? compareTables(task, solved, found) : undefined;
  if (explained && !passed(explained)) return explained;
  return fail(findLoss(task.tables, found) ?? 'The table does not hold the rows that the task wanted.');
}

export async function grade(
  task: DbTask,
  { answer, tables, solvedTables, readWith }: Work,
): Promise<DbVerdict> {
  const { check } = task;
  if (check.kind === 'answer') return withRules(gradeAnswer(task, answer, check.answers), task.tariff);
  if (check.kind === 'tables') return gradeTables(task, check.tables, tables());
  if (check.kind === 'hash') return gradeHash(task, check.hash, tables(), solvedTables);
  const kept = gradeTables(task, [], tables());
  return passed(kept) ? gradeView(task, check, await readWith(check.added, readingOf(check))) : kept;
}
