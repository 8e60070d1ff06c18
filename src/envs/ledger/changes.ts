import { groupBy } from '../../core/group-by.ts';
import type { Books, Item, ItemError } from './books.ts';
import { legsOf, type Entry } from './engine/entries.ts';
import { balancesOf, writePosition } from './engine/inventory.ts';
import { withoutLayout } from './engine/tokens.ts';

/** Those of `these` that have no partner of their own among `those`. */
export function without<T>(these: T[], those: T[], keyOf: (value: T) => string): T[] {
  const partners = groupBy(those, keyOf);
  return these.filter((value) => partners.get(keyOf(value))?.pop() === undefined);
}

/** The entries that differ between two states of the books by more than their layout. */
export function changesBetween(before: Books, after: Books): { removed: Item[]; added: Item[] } {
  const only = (one: Books, other: Books): Item[] =>
    [...one.items.values()].filter(({ id, text }) => other.items.get(id)?.text !== text);
  const [old, fresh] = [only(before, after), only(after, before)];
  const wording = ({ text }: Item): string => withoutLayout(text);
  return { removed: without(old, fresh, wording), added: without(fresh, old, wording) };
}

/** The errors of one state of the books that another lacks. An account that is never opened is one error. */
export function errorsBeyond(books: Books, other: Books): ItemError[] {
  const keyOf = ({ id, kind, message }: ItemError): string =>
    kind === 'unknown-account' ? message : `${id} ${kind}`;
  const known = new Set(other.errors.map(keyOf));
  return books.errors.filter((error) => !known.has(keyOf(error)));
}

/** The net units and lots that an entry leaves in each account. */
export function effectOf(entry: Entry): string {
  if (legsOf(entry).length === 0) return 'nothing';
  return [...balancesOf([entry])]
    .flatMap(([account, held]) => held.map((position) => `${account} ${writePosition(position)}`).sort())
    .join(', ');
}
