import Papa from 'papaparse';

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^(?: *[\t\r]|\s*[=+\-@])/;

/**
 * Writes CSV by RFC 4180, with a byte-order mark for Excel. An unknown value becomes an empty cell, and text that
 * looks like a formula is escaped.
 */
export function writeCsv(rows: Cell[][]): string {
  return `\uFEFF${csvRows(rows)}`;
}

/** Rows that follow those of `writeCsv` in a file. */
export function csvRows(rows: Cell[][]): string {
  return `${Papa.unparse(rows, { newline: '\r\n', escapeFormulae: FORMULA })}\r\n`;
}
