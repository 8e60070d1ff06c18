import { CommandError } from '../options.ts';
import { isNumeric, order, toNumber, toText, type Table, type Value } from './values.ts';

type Entry = [key: string, value: Value];

const ORDERS: Record<string, (a: Entry, b: Entry) => number> = {
  ind_str: ([a], [b]) => order(a, b),
  ind_num: ([a], [b]) => order(toNumber(a), toNumber(b)),
  val_str: ([, a], [, b]) => order(toText(a), toText(b)),
  val_num: ([, a], [, b]) => order(toNumber(a), toNumber(b)) || order(toText(a), toText(b)),
  val_type: ([, a], [, b]) =>
    order(isNumeric(b), isNumeric(a)) ||
    (isNumeric(a) ? order(toNumber(a), toNumber(b)) : order(toText(a), toText(b))),
};

/** An array's entries in one of gawk's orders, such as `@val_num_desc`. Ties go by key. */
export function sortedEntries(table: Table, how: string): Entry[] {
  if (how === '' || how === '@unsorted') return [...table];
  const [, name = '', direction] = /^@(\w+)_(asc|desc)$/.exec(how) ?? [];
  const by = Object.hasOwn(ORDERS, name) && ORDERS[name];
  if (!by) throw new CommandError(`cannot sort by "${how}"`);
  return [...table].sort((a, b) => (by(a, b) || order(a[0], b[0])) * (direction === 'asc' ? 1 : -1));
}
