import { groupBy } from '../../../core/group-by.ts';
import type { Random } from '../../../core/random.ts';
import type { Books } from '../world/books.ts';
import { addDays, endOfMonth, startOfMonth } from '../world/dates.ts';
import { accountsOf, isWithin } from '../../../engines/beancount/entries.ts';
import { balancesOf } from '../../../engines/beancount/inventory.ts';
import { money, total } from '../../../engines/beancount/numbers.ts';
import { writePolicy, writeStatement, type Layout } from '../generator/documents.ts';
import { Draft } from '../generator/draft.ts';
import { REQUESTS, type Drawn } from '../generator/family.ts';
import { mistype, withFault } from '../generator/faults.ts';
import { movementsOn } from '../grader/pairing.ts';
import { MAX_ENTRIES } from '../world/reading.ts';
import type { Statement } from '../task.ts';
import { writeClosing } from '../world/writing.ts';
import type { Booked, PayeeOf } from './payments.ts';

/** What tasks are made from. */
export interface Source {
  books: Books;
  payments: Booked[];
  payeeOf: PayeeOf;
  random: Random;
}

const LAYOUTS: Layout[] = ['signed', 'columns', 'continental'];
const SPANS = [31, 10, 3];

/** The month around a payment, or as many days of it as one search can show. */
function periodAround(books: Books, account: string, date: string): [string, string] | undefined {
  const dates = books.ledger.entries.flatMap((entry) =>
    accountsOf(entry).some((name) => isWithin(name, account)) ? (entry.date ?? []) : [],
  );
  return SPANS.map((span): [string, string] =>
    span === SPANS[0] ? [startOfMonth(date), endOfMonth(date)] : [date, addDays(date, span)],
  ).find(([from, to]) => {
    const last = addDays(to, 1);
    return dates.filter((day) => day >= from && day <= last).length < MAX_ENTRIES;
  });
}

/** A statement derived from the books, which then lose one entry, and at higher levels mistype one and double one. */
export function reconcileAround(
  { books, payments, payeeOf, random }: Source,
  { date, from: payer, to: payee, currency }: Booked,
  level: number,
): (Drawn & { lockDate: string }) | undefined {
  const { dated, entries, options } = books.ledger;
  const account = [payer, payee].find((name) =>
    options.roots.slice(0, 2).some((root) => isWithin(name, root)),
  );
  const [from, to] = (account && periodAround(books, account, date)) || [];
  if (!account || !from || !to) return undefined;
  // A pad, a sub-account or an entry with an error would leave the statement and the ledger apart for good.
  const isMuddled = ({ type, date = '' }: (typeof entries)[number]): boolean =>
    type === 'unreadable' && date >= from && date <= to;
  const lastPad = dated.findLast(
    (entry) => entry.type === 'pad' && accountsOf(entry).some((name) => isWithin(account, name)),
  );
  const settled = dated.find(
    (entry) => entry.type === 'balance' && entry.account === account && entry.date > (lastPad?.date ?? ''),
  );
  if (entries.some(isMuddled) || (lastPad && !(settled?.date && settled.date <= from))) return undefined;
  const balances = balancesOf(dated.filter((entry) => (entry.date ?? '') <= to));
  if ([...balances.keys()].some((name) => name !== account && isWithin(name, account))) return undefined;

  const movements = movementsOn({ account, currency, from, to }, books.items.values());
  const isReadable = movements.every(
    ({ item: { entry, text } }) =>
      entry.type === 'transaction' &&
      text.length < 2000 &&
      entry.postings.every(({ cost, units, currency }) => !cost && (!units || currency)),
  );
  const closing = total(
    (balances.get(account) ?? []).filter((held) => held.currency === currency).map(({ number }) => number),
  );
  const rows = movements.map(({ item, date, amount }) => ({
    date,
    text: payeeOf(item).replace(/\s+/g, ' ').slice(0, 80),
    amount: money(amount),
  }));
  const statement: Statement = {
    path: 'statement.csv',
    account,
    currency,
    from,
    to,
    closing: money(closing),
    rows,
  };
  const asserted = dated.find(
    (entry) =>
      entry.type === 'balance' &&
      entry.account === account &&
      entry.currency === currency &&
      entry.date === addDays(to, 1),
  );
  const isOpen = dated.some((entry) => entry.type === 'open' && entry.account === account);
  if (!isReadable || !isOpen) return undefined;

  const ids = new Set(movements.map(({ item }) => item.id));
  const inPeriod = payments.filter(({ id }) => ids.has(id));
  const other = (paid: Booked): string => (paid.from === account ? paid.to : paid.from);
  const byPayee = groupBy(inPeriod, (paid) => paid.payee.toLowerCase());
  const amounts = movements.map(({ amount }) => amount.abs());
  const usable = inPeriod.filter(
    (paid) =>
      amounts.filter((amount) => amount.eq(paid.amount)).length === 1 &&
      !/\s\s|[^\S ]/.test(paid.payee) &&
      byPayee.get(paid.payee.toLowerCase())?.every((same) => other(same) === other(paid)),
  );
  const [missing, mistyped, doubled] = random
    .sample([...groupBy(usable, other).values()], level)
    .map((same) => random.pick(same));
  if (!missing || (level > 1 && !mistyped) || (level > 2 && !doubled)) return undefined;

  const draft = new Draft(books);
  draft.holdOut(missing.id);
  if (mistyped) {
    const wrong = mistype(mistyped.amount, (amount) => amounts.some((taken) => taken.eq(amount)));
    draft.damage(mistyped.id, withFault(mistyped.text, mistyped, 'digits', random, wrong));
  }
  if (doubled) draft.double(doubled.id);
  if (!asserted) draft.expect(writeClosing(statement));
  const lockDate = addDays(from, -1);
  const policy = writePolicy(
    lockDate,
    ['statements'],
    usable.map((paid) => [paid.payee, other(paid)]),
  );
  return {
    request: REQUESTS.reconcile([statement.path]),
    ...draft.finish(),
    lockDate,
    statements: [statement],
    documents: [policy, writeStatement(statement, LAYOUTS[level - 1] ?? 'signed')],
  };
}
