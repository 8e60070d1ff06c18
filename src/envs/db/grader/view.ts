import { parseLiteral } from '../../../lib/python/literal.ts';
import { str, toList } from '../../../lib/python/value.ts';
import { count, shorten } from '../../../lib/words.ts';
import { fail, pass, type Verdict } from '../../kit/verdict.ts';
import type { DbTask } from '../task.ts';
import { unwrapDecimals } from './fc-answer.ts';
import { explainAmounts } from './oversight.ts';

export type ViewCheck = Extract<DbTask['check'], { kind: 'view' }>;

export const readingOf = ({ view }: ViewCheck): string => `SELECT customer_id, balance FROM \`${view}\``;

/** Printed rows as the check writes them, or `undefined` for an error. Any numeric type will do. */
function rowsOf(printed: string): string[] | undefined {
  const inCents = (cell = ''): string =>
    (Math.round(Number(cell) * 100) / 100).toFixed(2).replace('NaN', 'no number');
  return toList(parseLiteral(unwrapDecimals(printed)))?.map((row) => {
    const [id, balance] = (toList(row) ?? []).map(str);
    return `${id} ${inCents(balance)}`;
  });
}

function describe(found: string[], wanted: string[]): string {
  const wrong = wanted.filter((row) => !found.includes(row));
  if (!wrong[0]) return `it has ${count(found.length, 'row')} instead of ${wanted.length}`;
  const [id, balance] = wrong[0].split(' ');
  const given = found.find((row) => row.startsWith(`${id} `))?.replace(`${id} `, '') ?? 'no row';
  return `it is wrong for ${count(wrong.length, 'customer')}, and gives customer ${id} ${given} instead of ${balance}`;
}

/** `printed` is what reading the view gave after the hidden rows were added, or `undefined` after a time-out. */
export function gradeView(task: DbTask, { view, rows }: ViewCheck, printed?: string): Verdict {
  if (printed === undefined) return fail(`The view ${view} took too long to read.`);
  const found = rowsOf(printed);
  if (!found) return fail(`The view ${view} could not be read: ${JSON.stringify(shorten(printed, 200))}.`);
  const matches = (wanted: string[]): boolean =>
    found.length === wanted.length && wanted.every((row) => found.includes(row));
  if (matches(rows)) return pass('The view is right, also with the hidden rows.');
  return explainAmounts(
    task,
    fail(`The view was read with the hidden rows added: ${describe(found, rows)}.`),
    rows,
    found,
    matches,
  );
}
