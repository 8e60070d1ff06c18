import { count } from '../../../lib/words.ts';
import type { Table } from '../../../engines/mysql/database.ts';
import type { Difference } from '../scene.ts';
import { isUnchanged, pairRows, project, type Row, type RowPair } from './table-diff.ts';
import { sum } from '../../../core/statistics.ts';
import { listed } from '../../../lib/listed.ts';

const ROWS_KEPT = 20;
const CELLS_TOLD = 8;

function quote(cell: Row[number] | undefined): string {
  return typeof cell === 'string' ? JSON.stringify(cell.slice(0, 80)) : 'NULL';
}

function describeRow({ before: wanted, after: found }: RowPair, { table, columns }: Difference): string {
  if (!wanted || !found) {
    const cells = (wanted ?? found ?? []).map(quote);
    const told = cells.length > CELLS_TOLD ? [...cells.slice(0, CELLS_TOLD), '…'] : cells;
    return `In the table ${table}, the row (${told.join(', ')}) ${wanted ? 'is missing' : 'should not be there'}.`;
  }
  const landmark = wanted.findIndex((cell, column) => cell === found[column]);
  const cells = columns.flatMap((name, column) =>
    found[column] === wanted[column]
      ? []
      : `${name} is ${quote(found[column])} instead of ${quote(wanted[column])}`,
  );
  return `In the table ${table}, where ${columns[landmark]} is ${quote(wanted[landmark])}, ${listed(cells)}.`;
}

/** Names the first table or column that is gone. */
export function findLoss(wanted: Table[], found: Table[]): string | undefined {
  for (const { name, columns } of wanted) {
    const names = found
      .find((table) => table.name === name)
      ?.columns.map((column) => column.name.toLowerCase());
    if (!names) return `There is no table ${name}.`;
    const lost = columns.find((column) => !names.includes(column.name.toLowerCase()));
    if (lost) return `The table ${name} has no column ${lost.name}.`;
  }
  return undefined;
}

export function findDifferences(wanted: Table[], found: Table[]): Difference[] {
  return wanted.flatMap(({ name, columns, rows }) => {
    const table = found.find((candidate) => candidate.name === name);
    const pairs = pairRows(rows, table ? project(table, columns) : []).filter((pair) => !isUnchanged(pair));
    const names = columns.map((column) => column.name);
    return pairs.length > 0
      ? { table: name, columns: names, rows: pairs.slice(0, ROWS_KEPT), total: pairs.length }
      : [];
  });
}

/** Tells the first row that differs and counts the rest, because the view marks them all. */
export function describeDifferences(differences: Difference[]): string {
  const [first] = differences;
  if (!first?.rows[0]) return '';
  const untold = sum(differences.map(({ total }) => total)) - 1;
  const more = untold > 0 ? ` Besides, ${count(untold, 'more row is', 'more rows are')} wrong.` : '';
  return describeRow(first.rows[0], first) + more;
}
