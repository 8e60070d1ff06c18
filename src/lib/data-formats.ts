import { InputError } from '../core/errors.ts';

/** Formats in which data sets are often given out, by how their files begin. Benchtop reads none of them. */
const FORMATS: [start: string, name: string, reader: string][] = [
  ['PAR1', 'a Parquet file', 'read_parquet'],
  ['ARROW1\0', 'an Arrow file', 'read_feather'],
  ['SQLite format 3\0', 'an SQLite database', 'read_sql'],
];
export const SIGNATURE_BYTES = 16;

export function refuseDataFormat(name: string, bytes: Uint8Array): void {
  const head = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES));
  // A table's first column may be named PAR1 too, but then what follows is text.
  if (/^PAR1[ -~\t\r\n]+$/.test(head)) return;
  const [, format, reader] = FORMATS.find(([start]) => head.startsWith(start)) ?? [];
  if (format)
    throw new InputError(
      `${name} is ${format}, which Benchtop does not read. Convert it to CSV, for example with ${reader} and to_csv in pandas.`,
    );
}
