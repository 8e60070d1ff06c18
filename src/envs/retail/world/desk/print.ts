import { reprFloat } from '../../../../lib/python/repr.ts';

const NOT_ASCII = /[^\0-\x7e]/g;

const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Python's `json.dumps`. Every number in the shop's database is a float. A `Map` is an object that keeps its order. */
export function printJson(value: unknown, sortKeys = false, printNumber = reprFloat): string {
  if (typeof value === 'number') return printNumber(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value).replace(NOT_ASCII, escape);
  if (Array.isArray(value))
    return `[${value.map((item) => printJson(item, sortKeys, printNumber)).join(', ')}]`;
  const entries: [string, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
  if (sortKeys) entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, inner]) => `${printJson(key)}: ${printJson(inner, sortKeys, printNumber)}`).join(', ')}}`;
}

/** The same for the airline's database, whose whole numbers are integers. */
export const printWithIntegers = (value: unknown): string =>
  printJson(value, false, (number) => (Number.isSafeInteger(number) ? String(number) : reprFloat(number)));

/** Upstream's comparison, which ignores the order of keys and is otherwise exact. */
export const sameRecord = (a: unknown, b: unknown): boolean => printJson(a, true) === printJson(b, true);

export const startsWith = (list: unknown[], start: unknown[]): boolean =>
  sameRecord(start, list.slice(0, start.length));
