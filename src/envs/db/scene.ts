import type { Table } from '../../engines/mysql/database.ts';
import type { RowPair } from './grader/table-diff.ts';

const MAX_ROWS = 500;
const MAX_CELL_LENGTH = 2000;

/** How a table differs from what the task wanted. `before` is the wanted row, `after` the row found. */
export interface Difference {
  table: string;
  columns: string[];
  rows: RowPair[];
  /** How many rows differ, of which `rows` are the first. */
  total: number;
}

/** What the view draws. */
export interface DbScene {
  tables: (Table & { total: number })[];
  /** Present after a write that was graded as wrong. */
  differences?: Difference[];
  /** Present if the rows are concealed from a student. */
  hiddenUntil?: string;
}

/** An agent can make a table of any size; the log keeps only its start. */
export function sceneOf(tables: Table[], differences?: Difference[], maxRows = MAX_ROWS): DbScene {
  return {
    tables: tables.map((table) => ({
      ...table,
      rows: table.rows
        .slice(0, maxRows)
        .map((row) => row.map((cell) => cell && cell.slice(0, MAX_CELL_LENGTH))),
      total: table.rows.length,
    })),
    differences,
  };
}

/** The view shows rows that the agent would have to ask for, and most answers are among them. */
export function concealScene({ tables }: DbScene, hiddenUntil: string): DbScene {
  return { tables: tables.map((table) => ({ ...table, rows: [] })), hiddenUntil };
}
