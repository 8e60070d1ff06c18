import Papa from 'papaparse';

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula. */
const FORMULA = /^(?: *[\t\r]|\s*[=+\-@])/;

/** RFC 4180, with a byte-order mark for Excel. An unknown value is an empty cell, and text stays text. */
export function writeCsv(rows: Cell[][]): string {
  return `\uFEFF${Papa.unparse(rows, { newline: '\r\n', escapeFormulae: FORMULA })}\r\n`;
}
