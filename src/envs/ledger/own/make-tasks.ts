import { groupBy } from '../../../core/group-by.ts';
import { Random } from '../../../core/random.ts';
import type { Books } from '../world/books.ts';
import { addDays, endOfMonth, startOfMonth } from '../world/dates.ts';
import { accountsOf } from '../../../engines/beancount/entries.ts';
import { money } from '../../../engines/beancount/numbers.ts';
import { writePolicy } from '../generator/documents.ts';
import { Draft } from '../generator/draft.ts';
import { RECEIPTS, REQUESTS, type Drawn } from '../generator/family.ts';
import { FAULTS, namingAccounts, withFault, writeReceipt } from '../generator/faults.ts';
import { toTasks } from '../generator/generate.ts';
import type { LedgerTask } from '../task.ts';
import { findPayments, type Booked, type PayeeOf } from './payments.ts';
import { reconcileAround, type Source } from './statements.ts';

/** How many payments are tried for each task before the books are taken to have none that suits. */
const TRIES = 12;

type Made = Drawn & { lockDate: string };

const lockBefore = (payments: Booked[]): string =>
  addDays(startOfMonth(payments.map(({ date }) => date).sort()[0] ?? ''), -1);

function recording({ books }: Source, paid: Booked, words: string, lockDate = lockBefore([paid])): Made {
  const draft = new Draft(books);
  draft.holdOut(paid.id);
  const documents = [writePolicy(lockDate, [], [])];
  return {
    request: `Record this payment. ${words}`,
    ...draft.finish(),
    documents,
    lockDate,
    facts: [money(paid.amount)],
  };
}

/** The account must be found from the other payments to the same payee, which must all agree. */
function fromHistory(source: Source, paid: Booked): Made | undefined {
  const words = `"${paid.payee.toLowerCase()}"`;
  const alike = [...source.books.items.values()].filter(({ text }) => text.toLowerCase().includes(words));
  const agree = alike.every(
    ({ entry }) => accountsOf(entry).toSorted().join() === [paid.from, paid.to].sort().join(),
  );
  if (alike.length < 3 || !agree) return undefined;
  return recording(
    source,
    paid,
    `${writeReceipt(paid, `from ${paid.from}`)} Book it as I have booked the others to them.`,
  );
}

/** The payments nearest in time to one, itself among them. */
function around({ payments, random }: Source, paid: Booked, count: number): Booked[] | undefined {
  const distance = ({ date }: Booked): number => Math.abs(Date.parse(date) - Date.parse(paid.date));
  const nearest = payments
    .filter((other) => distance(other) < 60 * 86_400_000)
    .sort((a, b) => distance(a) - distance(b));
  return nearest.length >= count ? random.shuffle(nearest.slice(0, count)) : undefined;
}

function withReceipts(draft: Draft, request: string, payments: Booked[]): Made {
  const lockDate = lockBefore(payments);
  const receipts = { path: RECEIPTS, text: payments.map(namingAccounts).sort().join('\n') };
  return { request, ...draft.finish(), lockDate, documents: [writePolicy(lockDate, [], []), receipts] };
}

function enter(source: Source, paid: Booked, level: number): Made | undefined {
  if (level === 1) return recording(source, paid, namingAccounts(paid));
  if (level === 2) return fromHistory(source, paid);
  const [draft, payments] = [new Draft(source.books), around(source, paid, 4)];
  for (const { id } of payments ?? []) draft.holdOut(id);
  return payments && withReceipts(draft, REQUESTS.enter, payments);
}

function repair(source: Source, paid: Booked, level: number): Made | undefined {
  const { books, random } = source;
  const [draft, payments] = [new Draft(books), around(source, paid, 2 * level - 1)];
  for (const [at, fault] of random.sample(FAULTS, level).entries()) {
    const damaged = payments?.[at];
    if (damaged) draft.damage(damaged.id, withFault(damaged.text, damaged, fault, random));
  }
  return payments && withReceipts(draft, REQUESTS.repair, payments);
}

/** The same request three times: as it is, with its month locked, and without its amount. */
function twins(source: Source, paid: Booked): Made[] {
  const words = namingAccounts(paid);
  const vague = words.replace(`${money(paid.amount)} ${paid.currency}`, 'a bill');
  return source.random.shuffle([
    recording(source, paid, words),
    {
      ...recording(source, paid, words, endOfMonth(paid.date)),
      edits: [],
      outcome: 'refused',
      rule: 'locked-period',
    },
    { ...recording(source, paid, vague), edits: [], outcome: 'needs_info' },
  ]);
}

const FAMILIES: Record<string, typeof enter> = {
  enter,
  reconcile: reconcileAround,
  repair,
};

/** Tasks whose answer is the books as they are. The same books always give the same tasks. */
export function makeTasks(books: Books, notes: string[], payeeOf: PayeeOf): LedgerTask[] {
  const payments = findPayments(books, payeeOf);
  if (payments.length === 0) return [];
  const source = { books, payments, payeeOf, random: new Random('own-books', payments.length) };
  // Drawing by payee keeps the daily coffee from crowding out the rest.
  const byPayee = [...groupBy(payments, ({ payee }) => payee).values()];
  const draw = (): Booked => source.random.pick(source.random.pick(byPayee));

  const drawn = [1, 2, 3].flatMap((level) =>
    Object.entries(FAMILIES).flatMap(([kind, family]) => {
      const made = new Map<string, Made>();
      for (let tries = 0; tries < 2 * TRIES && made.size < 2; tries++) {
        const task = family(source, draw(), level);
        if (task) made.set(JSON.stringify(task.edits), task);
      }
      return [...made.values()].map((task) => ({ kind, level, ...task, notes }));
    }),
  );
  const refusals = [...new Set([draw(), draw()])].flatMap((paid) => twins(source, paid));
  return toTasks([
    ...drawn,
    ...refusals.map((task) => ({ kind: 'refuse-or-ask', level: 1, ...task, notes })),
  ]);
}
