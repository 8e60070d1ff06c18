import type { Session } from '../session.ts';
import { columnNames } from '../sqlite.ts';
import type { Arrangement } from '../syntax/tree.ts';
import type { Type } from '../values/types.ts';
import type { Relation } from './scope.ts';
import { keySql } from './terms.ts';

export interface SortColumn {
  position: number;
  type: Type;
  descending: boolean;
}

interface Finish {
  distinct?: boolean;
  order: SortColumn[];
  limit: Arrangement['limit'];
}

export function columnKeysSql(session: Session, columns: Relation['columns']): string {
  return columns.map(({ type }, index) => keySql(session, { sql: `c${index}`, type })).join(', ');
}

/** An OFFSET keeps SQLite from merging a subquery into its parent, which would lose its order or repeat its calls. */
export const sealed = (sql: string): string => `(${sql} LIMIT -1 OFFSET 0)`;

/** Applies DISTINCT, ORDER BY and LIMIT to `rows`, which may hold sort keys after its `columns`. */
export function arrangedSql(
  session: Session,
  rows: string,
  columns: Relation['columns'],
  { distinct, order, limit }: Finish,
): string {
  const keys = order.map(
    ({ position, type, descending }) =>
      keySql(session, { sql: `c${position}`, type }) + (descending ? ' DESC' : ''),
  );
  const source = distinct
    ? `(SELECT *, row_number() OVER () AS n FROM ${sealed(rows)}) GROUP BY ${columnKeysSql(session, columns)}`
    : sealed(rows);
  if (distinct) keys.push('min(n)');
  const orderBy = keys.length > 0 ? ` ORDER BY ${keys.join(', ')}` : '';
  return `SELECT ${columnNames(columns.length).join(', ')} FROM ${source}${orderBy} LIMIT ${limit?.count ?? -1} OFFSET ${limit?.offset ?? 0}`;
}
