import { InputError } from '../../core/errors.ts';
import { refuseDataFormat } from '../data-formats.ts';
import { decodeFile } from '../decode.ts';
import { count, shorten } from '../words.ts';
import { AmbiguityError, type CsvChoices } from './choices.ts';
import { splitRows, type Row } from './rows.ts';

export const MAX_CSV_BYTES = 2 * 2 ** 20;

/** A file's table as text: every row has a cell for each name. */
export interface Grid {
  names: string[];
  rows: Pick<Row, 'line' | 'cells'>[];
  delimiter: string;
  /** Sentences for the user about what was left out or assumed. */
  notes: string[];
}

/** What a reader knows of the file beforehand. */
export interface Expected {
  /** Knows the row of column names by its names. */
  isHeader?(cells: string[]): boolean;
  /** Whether each row is a piece of text such as a question, so that a row with one cell is not a remark. */
  prose?: boolean;
  maxBytes?: number;
}

/** How a zip (such as xlsx), an old Office file and a PDF begin. */
const DOCUMENT = /^(?:PK[^\s\P{Cc}]{2}|\xd0\xcf\p{Cc}\xe0|%PDF)/u;
const MAX_CELLS = 2_000_000;
const MAX_TITLE_ROWS = 30;
const TOTAL =
  /^(?:grand |sub)?(?:totals?|sum|summe|gesamt\w*|totaal|totale|somme|suma|итого|合计|合計)\s*:?$/i;
const FIGURE = /^[-+$€£]?\s*\d[\d\s.,/:-]*%?$/;
const YEAR = /^(?:19|20)\d\d$/;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const quote = (row: Row): string => `"${shorten(filled(row).join(', '), 60)}"`;
const holdsValues = (row: Row): boolean => filled(row).some((cell) => FIGURE.test(cell) && !YEAR.test(cell));

/**
 * Whether a row is a `#` comment, or the code fence around a table that was copied from a chat. A row of full width
 * is kept, because a column's name or a value may also start with `#`.
 */
function isRemark(row: Row, width: number): boolean {
  return /^(?:#\s|```)/.test(row.cells[0] ?? '') && (row.written !== width || filled(row).length === 1);
}

/** Whether a row is a second header, such as a row of units: it has words only above columns of numbers. */
function isUnitsRow(row: Row, below: Row[]): boolean {
  const overFigures = row.cells.flatMap((cell, column) =>
    cell
      ? [!/\d/.test(cell) && below.every(({ cells }) => !cells[column] || FIGURE.test(cells[column]))]
      : [],
  );
  return (
    below.some(holdsValues) &&
    row.cells.every((cell, column) => !cell || below.some(({ cells }) => cells[column])) &&
    overFigures.every(Boolean)
  );
}

/**
 * Whether a row is a title above the table. A title is narrower than most rows below it, or an empty line separates
 * it from a header that is at least as wide.
 */
function isTitle(row: Row, below: Row[]): boolean {
  const [next] = below;
  if (!next) return false;
  if (filled(row).length === 1 && below.some((other) => filled(other).length > 1)) return true;
  if (below.filter(({ cells }) => cells.length > row.cells.length).length * 2 > below.length) return true;
  const gap = below.findIndex(({ afterGap }) => afterGap);
  const [names, first] = gap < 0 || gap > 3 ? [] : below.slice(gap);
  const setOff = names && first && !first.afterGap && !holdsValues(names) && holdsValues(first);
  return Boolean(
    setOff && names.cells.length >= row.cells.length && (holdsValues(row) || row.cells.length === 1),
  );
}

function tooWide(name: string, row: Row, header: Row): InputError {
  return new InputError(
    `${name}, line ${row.line}: it has ${row.cells.length > header.cells.length ? row.cells.length : row.written} cells, but line ${header.line} names only ${header.cells.length} columns. ` +
      'Name every column, and put a value that holds the separator in quotation marks.',
  );
}

/** A comma in a sentence may also push a row's values to the right, into columns that were meant to be empty. */
function isTooWide(row: Row, header: Row): boolean {
  return (
    row.cells.length > header.cells.length || (row.written > header.written && row.runsOn && !header.runsOn)
  );
}

function findHeader(name: string, rows: Row[], { header }: CsvChoices, { isHeader }: Expected): number {
  if (header !== undefined) return rows.findIndex(({ line }) => line === header);
  const named = rows.slice(0, MAX_TITLE_ROWS).findIndex(({ cells }) => isHeader?.(cells));
  if (named >= 0) return named;
  const isAbove = (row: Row, index: number): boolean =>
    index < MAX_TITLE_ROWS && isTitle(row, rows.slice(index + 1, index + 200));
  const index = rows.findIndex((row, at) => !isAbove(row, at));
  const [before, row] = [rows[index - 1], rows[index] as Row];
  if (!holdsValues(row)) return index;
  if (before && filled(before).length > 1 && !row.afterGap && !holdsValues(before))
    throw tooWide(name, row, before);
  const others = rows
    .slice(index + 1, index + 6)
    .filter((other) => !holdsValues(other))
    .slice(0, 1);
  throw new AmbiguityError(
    `${name}, line ${row.line}: ${quote(row)} could be the column names, or a row of data.`,
    [
      ...[row, ...others].map(({ line }) => ({
        label: `Line ${line} names the columns`,
        choice: { header: line },
      })),
      { label: 'The file has no column names', choice: { header: 0 } },
    ],
  );
}

/**
 * Counts the rows of totals and remarks under a table. A last row with one cell is a remark only if it follows an
 * empty line, or is a phrase written without the other cells' delimiters.
 */
function countFooter(rows: Row[], width: number, { prose }: Expected): number {
  let length = 0;
  for (const [index, row] of rows.slice(1).reverse().entries()) {
    const lone = width > 1 && filled(row).length === 1;
    if (
      TOTAL.test(filled(row)[0] ?? '') ||
      (lone && (row.afterGap || (!prose && row.written < width && /\s/.test(row.cells[0] ?? ''))))
    )
      length = index + 1;
    else if (!lone) break;
  }
  return length;
}

/** Finds the table in a CSV file, however a spreadsheet saved it. */
export async function readGrid(
  name: string,
  bytes: Uint8Array,
  choices: CsvChoices = {},
  expected: Expected = {},
): Promise<Grid> {
  const { maxBytes = MAX_CSV_BYTES } = expected;
  refuseDataFormat(name, bytes);
  if (bytes.length > maxBytes)
    throw new InputError(`${name} is larger than ${maxBytes / 2 ** 20} MB, the limit for a table.`);
  if (DOCUMENT.test(String.fromCharCode(...bytes.subarray(0, 4))))
    throw new InputError(`${name} is a workbook or another document, not a CSV file. Save its sheet as CSV.`);
  const { text, notes } = await decodeFile(name, bytes);
  const { rows: all, delimiter } = splitRows(name, text);
  const written = all[all.length >> 1]?.written ?? 0;
  const rows = all.filter((row) => !isRemark(row, written));
  if (rows.length === 0) throw new InputError(`${name} is empty.`);

  if (rows.length * rows.reduce((most, { cells }) => Math.max(most, cells.length), 0) > MAX_CELLS)
    throw new InputError(`${name} spans more than ${count(MAX_CELLS, 'cell')}, the limit for a table.`);

  const start = findHeader(name, rows, choices, expected);
  const header = rows[start];
  // The header is repeated where two exports were pasted together, so copies of it are dropped.
  const names = header?.cells.join('\n');
  const [second, ...others] = rows.slice(start + 1).filter(({ cells }) => cells.join('\n') !== names);
  const below =
    !second || (header && !expected.prose && isUnitsRow(second, others)) ? others : [second, ...others];
  const footer = countFooter(below, header?.cells.length ?? 0, expected);
  const body = below.slice(0, below.length - footer);
  if (body.length === 0) throw new InputError(`${name} has column names, but no rows under them.`);
  const wide = header && body.find((row) => isTooWide(row, header));
  if (wide) throw tooWide(name, wide, header);

  const table = header ? [header, ...body] : body;
  const widest = table.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const used = [...Array(widest).keys()].filter((column) => table.some(({ cells }) => cells[column]));
  const kept = new Set(table);
  const omitted = all.filter((row) => !kept.has(row));
  return {
    names: used.map((column, index) => header?.cells[column] || `column ${index + 1}`),
    rows: body.map(({ line, cells }) => ({ line, cells: used.map((column) => cells[column] ?? '') })),
    delimiter,
    notes: [
      ...notes,
      ...body
        .filter((row) => expected.prose && row.runsOn && !header?.runsOn)
        .slice(0, 5)
        .map(
          (row) =>
            `Line ${row.line} is split into cells at a comma that may be part of a sentence. If it is, put that cell in quotation marks.`,
        ),
      ...omitted
        .slice(0, 5)
        .map((row) => `Line ${row.line}, ${quote(row)}, is not taken as part of the table.`),
      ...(omitted.length > 5 ? [`Nor are ${omitted.length - 5} more such lines.`] : []),
    ],
  };
}
