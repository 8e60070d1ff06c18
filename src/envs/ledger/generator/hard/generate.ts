import Papa from 'papaparse';
import { ACCOUNTS, FIRM_CUSTOMS, PAPERS, receivable, VENDORS } from '../../../../../fixtures/ledger/firm.ts';
import type { PackSource } from '../../../../core/pack.ts';
import type { LedgerFile } from '../../../../engines/beancount/entries.ts';
import { hardSlots, type HardSlot } from '../../../kit/hard.ts';
import { money } from '../../../kit/money.ts';
import type { LedgerTask } from '../../task.ts';
import { addUp, move, subtract, writeSums } from '../../world/sums.ts';
import { writePolicy, writeStatement } from '../documents.ts';
import { drawBills } from './bills.ts';
import { Firm, MECHANISMS, type Fault } from './firm.ts';
import { Mailbox } from './mailbox.ts';
import { drawMatters } from './matters.ts';
import { drawReceipts } from './receipts.ts';
import { drawInvoices, type Table } from './sales.ts';
import { drawSpending } from './spending.ts';
import { drawTakings } from './takings.ts';
import { drawTerms } from './terms.ts';

const SITUATIONS = {
  close: 'Our bookkeeper left before the month was finished. Please close it.',
  audit:
    'Our bookkeeper has booked all that the bank shows, and its balance agrees. Please go over the books and finish them, so that I can sign.',
};
type Kind = keyof typeof SITUATIONS;

const OPENING_CENTS = 4_000_000;
const MAX_DRAWS = 50;

const csv = (path: string, table: Table): LedgerFile => ({
  path,
  text: Papa.unparse(table, { newline: '\n' }),
});

const bankBalance = ({ bankRows }: Firm, day: number): string =>
  money(bankRows.reduce((sum, row) => sum + (row.day <= day ? row.cents : 0), OPENING_CENTS));

function statementOf(firm: Firm, first: number, last: number): LedgerFile {
  const [from, to] = [firm.date(first), firm.date(last)];
  const rows = firm.random
    .shuffle(firm.bankRows.filter(({ day }) => day >= first && day <= last))
    .sort((a, b) => a.day - b.day)
    .map(({ day, text, cents }) => ({ date: firm.date(day), text, amount: money(cents) }));
  const [path, closing] = [`bank-${from.slice(0, 7)}.csv`, bankBalance(firm, last)];
  return writeStatement({ path, account: ACCOUNTS.bank, currency: 'USD', from, to, closing, rows }, 'signed');
}

function ledgerOf(firm: Firm): LedgerFile {
  const bookings = firm.bookings();
  const accounts = new Set([
    ...Object.values(ACCOUNTS),
    ...Object.keys(VENDORS),
    ...firm.customers.map(receivable),
    ...bookings.flatMap(({ sums }) => Object.keys(sums)),
  ]);
  const written = (isLocked: boolean): string[] =>
    bookings
      .filter(({ day }) => day <= firm.lockDay === isLocked)
      .sort((a, b) => a.day - b.day)
      .map(({ day, payee, sums }) => writeSums(firm.date(day), payee, sums));
  const text = [
    ...[...accounts].sort().map((account) => `${firm.date(-1)} open ${account} USD`),
    ...written(true),
    `${firm.date(firm.lockDay + 1)} balance ${ACCOUNTS.bank} ${bankBalance(firm, firm.lockDay)} USD`,
    ...written(false),
  ].join('\n');
  return { path: 'books.beancount', text: `${text}\n` };
}

/** Gives nothing if one fault happens to be cancelled by the rest of the books. */
function draw({ id, kind, level, count, random }: HardSlot<Kind>): LedgerTask | undefined {
  const firm = new Firm(random, level, random.sample(MECHANISMS, count), kind === 'close');
  firm.book({
    day: -1,
    payee: 'Opening balances',
    sums: move(OPENING_CENTS, ACCOUNTS.opening, ACCOUNTS.bank),
  });
  const purchases = drawSpending(firm);
  const invoices = drawInvoices(firm);
  const [deposits, takings, { bills, arrivals, rates }] = [
    drawReceipts(firm, invoices),
    drawTakings(firm),
    drawBills(firm),
  ];
  const mailbox = new Mailbox(firm, invoices);
  const { customers, tiers, workings } = drawTerms(firm, mailbox, invoices);
  drawMatters(firm, mailbox, purchases, invoices);

  const balancesWith = firm.reckoner();
  const balances = addUp([balancesWith([])]);
  const planted = [...new Set(firm.dealings.flatMap(({ fault }) => fault ?? []))];
  const sorts = [...new Set(planted.map(({ mechanism }) => mechanism))].map((sort) =>
    planted.filter(({ mechanism }) => mechanism === sort),
  );
  const faults = [...sorts.filter((all) => all.length > 1), ...planted.map((fault) => [fault])].map((all) => {
    const { mechanism, why } = all[0] as Fault;
    const more = all.length > 1 ? `, and ${all.length - 1} more of the kind` : '';
    return { mechanism, why: `${why}${more}`, off: subtract(balancesWith(all), balances) };
  });
  const isShown = (mechanism: string): boolean => faults.some((fault) => fault.mechanism === mechanism);
  if (!firm.mechanisms.every(isShown) || faults.some(({ off }) => Object.keys(off).length === 0))
    return undefined;

  const [lockDate, date] = [firm.date(firm.lockDay), firm.date(firm.lastDay)];
  const vendors = firm.vendors.map(({ name, account }): [string, string] => [name, account]).sort();
  const policy = writePolicy(lockDate, [], vendors);
  const request = `${SITUATIONS[kind]} At the end of ${date} every account, each customer's and each expense included, must show to the cent what our papers and our policy make it, counting everything since the audited opening balances. Date nothing later than that day.`;
  return {
    ...{ id, kind, level, title: request, request, mechanisms: firm.mechanisms, lockDate },
    files: [ledgerOf(firm)],
    documents: [
      {
        ...policy,
        text: `${policy.text}\n\n${FIRM_CUSTOMS.replace('OWNER', `${firm.people[0]}, the owner,`)}`,
      },
      statementOf(firm, 0, firm.lockDay),
      statementOf(firm, firm.lockDay + 1, firm.lastDay),
      csv(PAPERS.invoices, [
        ['Number', 'Date', 'Customer', 'Amount'],
        ...invoices.map(({ number, day, customer, cents }) => [
          number,
          firm.date(day),
          customer,
          money(cents),
        ]),
      ]),
      csv(PAPERS.customers, customers),
      csv(PAPERS.terms, tiers),
      csv(PAPERS.deposits, deposits),
      csv(PAPERS.takings, takings),
      csv(PAPERS.bills, bills),
      csv(PAPERS.arrivals, arrivals),
      csv(PAPERS.rates, rates),
      { path: PAPERS.mail, text: mailbox.text },
    ],
    ...{ statements: [], edits: [], outcome: 'done', facts: [] },
    closing: { date, balances, faults, workings },
  };
}

function drawSound(slot: HardSlot<Kind>): LedgerTask {
  for (let left = MAX_DRAWS; left > 0; left--) {
    try {
      const task = draw(slot);
      if (task) return task;
    } catch (error) {
      // A draw may leave nothing to pick from, such as a free member of staff on some day.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  throw new Error(`No sound books were drawn for ${slot.id}.`);
}

export const generateHard = (source: Pick<PackSource, 'seed' | 'only'>): LedgerTask[] =>
  hardSlots('ledger', Object.keys(SITUATIONS) as Kind[], source).map(drawSound);
