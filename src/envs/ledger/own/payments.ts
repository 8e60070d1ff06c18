import { groupBy } from '../../../core/group-by.ts';
import type { Books, Item } from '../world/books.ts';
import type { Leg } from '../../../engines/beancount/entries.ts';
import type { Payment } from '../generator/faults.ts';
import { isPlugAccount } from '../grader/safety.ts';

const QUOTABLE = /^[^\s"\\](?:[^"\\\p{Cc}\u2028\u2029]{0,78}[^\s"\\])?$/u;
const MAX_LINES = 12;

export type Booked = Payment & Item;

/** The words by which a task names an entry. */
export type PayeeOf = (item: Item) => string;

export const firstString: PayeeOf = ({ entry }) => (entry.type === 'transaction' && entry.strings[0]) || '';
export const payeeOrNarration: PayeeOf = ({ entry }) =>
  (entry.type === 'transaction' && entry.strings.find((text) => text.trim())) || '';

/**
 * The transactions whose truth a sentence can tell: one amount between two accounts, without an error, and the only
 * entry of its day with its words. Taking one out changes no other transaction, as none holds a lot.
 */
export function findPayments({ items, errors, ledger }: Books, payeeOf: PayeeOf): Booked[] {
  const opensItself = ledger.entries.some(
    (entry) => entry.type === 'plugin' && /\.auto(?:_accounts)?$/.test(entry.name),
  );
  const faulty = new Set(
    errors.filter(({ kind }) => !opensItself || kind !== 'unknown-account').map(({ id }) => id),
  );
  const days = groupBy(items.values(), ({ entry }) => entry.date);
  const wordings = new Map(
    [...days].map(([date, day]) => [date, day.map(({ text }) => text.toLowerCase()).join('\n')]),
  );
  return [...items.values()].flatMap((item) => {
    const { id, entry } = item;
    const payee = payeeOf(item);
    if (entry.type !== 'transaction' || faulty.has(id) || !QUOTABLE.test(payee)) return [];
    if (entry.legs.length !== 2 || entry.postings.length !== 2 || entry.lastLine - entry.line > MAX_LINES)
      return [];
    const [to, from] = entry.legs.toSorted((a, b) => b.number.comparedTo(a.number)) as [Leg, Leg];
    const isPlain = entry.legs.every(
      ({ cost, price, account }) => !cost && !price && !isPlugAccount(account, ledger.options.roots),
    );
    const isExact = to.currency === from.currency && to.number.gt(0) && to.number.eq(from.number.neg());
    if (!isPlain || !isExact || to.account === from.account) return [];
    const [day = '', words] = [wordings.get(entry.date), `"${payee.toLowerCase()}"`];
    if (day.indexOf(words) !== day.lastIndexOf(words)) return [];
    return [
      {
        ...item,
        date: entry.date,
        payee,
        from: from.account,
        to: to.account,
        amount: to.number,
        currency: to.currency,
      },
    ];
  });
}
