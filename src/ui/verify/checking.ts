import type { Mark } from '../../report/mark.ts';
import type { Row, Table } from '../../report/table.ts';
import { legendOf, standingOf } from '../../report/table/text.ts';
import type { Run } from '../../store/run.ts';
import { verifier } from './verifier.svelte.ts';

const meaning = 'Its replies are being played again, to confirm its scores.';

/** By the text of a mark that casts doubt: what stands in its place while that doubt is being settled. */
const MEANWHILE = new Map<string, Mark>([
  ['not verified', { text: 'being checked', meaning }],
  ['leader, if its scores are true', { text: 'leader so far', meaning }],
]);

/** The marks of runs, as they are shown if each one that is not verified yet is in the verifier's queue. */
export function whileChecked(marks: Mark[], runs: Run[]): Mark[] {
  const open = runs.filter(({ origin, verification }) => origin && !verification);
  const isChecked = open.length > 0 && open.every((run) => verifier.queue.some(({ id }) => id === run.id));
  return isChecked ? marks.map((mark) => MEANWHILE.get(mark.text) ?? mark) : marks;
}

export function marksIn(row: Row, table: Table): Mark[] {
  const standing = standingOf(row, table);
  return whileChecked(standing ? [standing, ...row.marks] : row.marks, row.runs);
}

/** A table's legend, without the marks that no row shows for now. */
export function legendIn(table: Table): string[] {
  const rows = table.rows.map((row) => ({ ...row, marks: whileChecked(row.marks, row.runs) }));
  return legendOf({ ...table, rows });
}
