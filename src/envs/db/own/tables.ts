import { InputError } from '../../../core/errors.ts';
import type { CsvColumn, CsvTable } from '../../../lib/csv/table.ts';
import { count } from '../../../lib/words.ts';
import type { OwnTable } from '../../kit/authoring.ts';

const MAX_ROWS = 5000;
const MAX_COLUMNS = 100;
/** More digits than this lose precision in the engine, and are an identifier anyway. */
const MAX_DIGITS = 15;

/** A name that SQL takes without quoting, unless it is a keyword. */
function sqlIdentifier(text: string, fallback: string): string {
  const name = text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 50);
  return /^\d/.test(name) ? `${fallback}_${name}` : name || fallback;
}

export const nameTable = (text: string): string => sqlIdentifier(text, 'data');

function sqlType({ kind, values }: CsvColumn): string {
  const given = values.filter((value) => value !== null);
  if (kind === 'date') return given.some((value) => value.includes(':')) ? 'datetime' : 'date';
  if (kind === 'text') return 'text';
  const [whole = 0, scale = 0] = [0, 1].map((part) =>
    Math.max(...given.map((value) => value.replace('-', '').split('.')[part]?.length ?? 0)),
  );
  if (whole + scale > MAX_DIGITS) return scale > 0 ? 'double' : 'text';
  return scale > 0 ? `decimal(${Math.max(whole + scale, 12)},${scale})` : whole > 9 ? 'bigint' : 'int';
}

export function toOwnTable(file: string, { columns, notation }: CsvTable): OwnTable {
  const length = columns[0]?.values.length ?? 0;
  if (length > MAX_ROWS || columns.length > MAX_COLUMNS) {
    throw new InputError(
      `${file} has ${count(length, 'row')} and ${count(columns.length, 'column')}. The limits are ${count(MAX_ROWS, 'row')} and ${MAX_COLUMNS} columns.`,
    );
  }
  const names: string[] = [];
  for (const column of columns) {
    const base = sqlIdentifier(column.name, 'column');
    let name = base;
    for (let number = 2; names.includes(name); number++) name = `${base}_${number}`;
    names.push(name);
  }
  return {
    name: nameTable(file.replace(/\.\w+$/, '')),
    notation,
    columns: columns.map((column, index) => ({ name: names[index] as string, type: sqlType(column) })),
    rows: Array.from({ length }, (_, row) => columns.map(({ values }) => values[row] ?? null)),
  };
}
