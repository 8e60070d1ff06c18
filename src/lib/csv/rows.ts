import Papa from 'papaparse';
import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/group-by.ts';

export interface Row {
  /** The line of the file on which the row starts, counted from 1. */
  line: number;
  /** The cells, trimmed, and without the empty ones at the end of the row. */
  cells: string[];
  /** How many cells were written, empty ones too. */
  written: number;
  afterGap: boolean;
  /** Whether a comma parts two cells as it parts the words of a sentence. */
  runsOn: boolean;
}

/** On a tie the earlier delimiter wins. The comma is last because it also occurs inside numbers and sentences. */
const DELIMITERS = ['\t', ';', '|', ','];
const EXCEL_HINT = /^"?sep=(.)"?[ \t]*(?=\n)/i;
const DECIMAL_COMMA = /^\s*[-+]?[\d.]+(?:,\d+)?\s*$/;
const ROWS_SAMPLED = 200;

function clean(cell: string): string {
  const text = cell
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .normalize();
  // Exports write ="007" to keep Excel from dropping the zeros.
  return /^="(.*)"$/s.exec(text)?.[1] ?? text;
}

/** Scores a delimiter by how many rows it splits, and how many of those get the same number of cells. */
function evenness(text: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview: ROWS_SAMPLED,
    skipEmptyLines: true,
  });
  const split = data.filter((cells) => cells.length > 1);
  const commonest = Math.max(
    0,
    ...[...groupBy(split, (cells) => cells.length).values()].map((same) => same.length),
  );
  // Some files leave out a row's empty last cells, so a row that splits into another number of cells still counts.
  return split.length * 3 >= data.length ? (commonest + split.length) / data.length : 0;
}

function findDelimiter(text: string): string {
  const [first = '', ...others] = text.split('\n', ROWS_SAMPLED).filter((line) => line.trim());
  if (!first.includes(',') && others.every((line) => DECIMAL_COMMA.test(line))) return ';';
  const scores = DELIMITERS.map((delimiter) => evenness(text, delimiter));
  const best = Math.max(...scores);
  return best > 0 ? (DELIMITERS[scores.indexOf(best)] as string) : '\t';
}

/** Splits a file into its rows that are not empty. */
export function splitRows(name: string, source: string): { rows: Row[]; delimiter: string } {
  const unix = source.replace(/(?<!\r)\r+\n|\r/g, '\n').replaceAll('\u001a', '');
  const bare = unix.replace(EXCEL_HINT, '');
  const delimiter = EXCEL_HINT.exec(unix)?.[1] ?? findDelimiter(bare);
  // People put a space after a delimiter, which would make a quote that follows it part of the text.
  const text = bare.replace(
    new RegExp(`(^|[${delimiter.replace(/\W/, '\\$&')}]) *("[^"]*(?:""[^"]*)*")`, 'gm'),
    '$1$2',
  );

  const rows: Row[] = [];
  let [line, start, afterGap] = [1, 0, false];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.some(({ type }) => type === 'Quotes'))
        throw new InputError(
          `${name}, line ${line}: a quotation mark is not closed where its cell ends. Put the whole cell in quotation marks, and double those inside it.`,
        );
      const all = data.map(clean);
      const cells = all.slice(0, all.findLastIndex(Boolean) + 1);
      const runsOn = delimiter === ',' && data.slice(1).some((cell) => /^ \S/.test(cell));
      if (cells.length > 0) rows.push({ line, cells, written: all.length, afterGap, runsOn });
      afterGap = cells.length === 0;
      line += text.slice(start, meta.cursor).split('\n').length - 1;
      start = meta.cursor;
    },
  });
  return { rows, delimiter };
}
