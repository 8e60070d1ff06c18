import * as z from 'zod/mini';
import { readDate } from './dates.ts';
import { readNumber } from './numbers.ts';

/** How a file wrote its numbers and dates, as far as its values or its owner have shown that. */
export const notationSchema = z.object({
  decimal: z.optional(z.enum(['.', ','])),
  dates: z.optional(z.enum(['day first', 'month first'])),
});
export type FileNotation = z.infer<typeof notationSchema>;

const distinct = (readings: (string | undefined)[]): string[] =>
  [...new Set(readings)].filter((reading) => reading !== undefined);

/**
 * What a text may mean as a number or a date, in the form that a table's columns take. There are two readings only
 * where the notation does not settle it, and none for other text.
 */
export function readingsOf(text: string, { decimal, dates }: FileNotation): string[] {
  const settled = (decimal && readNumber(text, decimal)) ?? (dates && readDate(text, dates));
  if (settled) return [settled];
  return distinct([
    readNumber(text, '.'),
    readNumber(text, ','),
    readDate(text, 'day first'),
    readDate(text, 'month first'),
  ]);
}

/** What several notations agree on. */
export function sharedNotation(all: FileNotation[]): FileNotation {
  function agreed<Name extends keyof FileNotation>(name: Name): FileNotation {
    const [way, other] = distinct(all.map((notation) => notation[name]));
    return way && !other ? { [name]: way } : {};
  }
  return { ...agreed('decimal'), ...agreed('dates') };
}
