import { ACCOUNTS, PAPERS, receivable } from '../../../../../fixtures/ledger/firm.ts';
import { times } from '../../../../lib/times.ts';
import { money } from '../../../kit/money.ts';
import { addUp, move } from '../../world/sums.ts';
import { LAST_BOOKED_DAY, type Booking, type Fault, type Firm } from './firm.ts';
import type { Invoice, Table } from './sales.ts';

const { bank, untraced } = ACCOUNTS;
const DEPOSIT_DAYS = [13, 20, 27, 34, 41, 48, 55];

const slipOf = (day: number): string => `D${300 + DEPOSIT_DAYS.indexOf(day)}`;

/** Some transfers quote an unpaid invoice of the sender's namesake. Gives the invoice that each of those quotes. */
function misquote(firm: Firm, invoices: Invoice[], paid: Invoice[]): Map<Invoice, Invoice> {
  const quotes = new Map<Invoice, Invoice>();
  for (const meant of paid.filter(({ received = 0 }) => received <= LAST_BOOKED_DAY)) {
    const namesake = firm.namesake(meant.customer);
    const quoted = invoices.find(
      ({ customer, day, received }) => customer === namesake && !received && day < (meant.received ?? 0),
    );
    if (!quoted || quotes.size >= firm.level || [...quotes.values()].includes(quoted)) continue;
    meant.isMisquoted = true;
    quotes.set(meant, quoted);
  }
  return quotes;
}

function bookTransfer(firm: Firm, invoice: Invoice, quoted = invoice): void {
  const { customer, cents, number, received = 0 } = invoice;
  const bookingOf = (credited: Invoice): Booking => ({
    day: received,
    payee: `Payment of ${credited.number}`,
    sums: move(cents, receivable(credited.customer), bank),
  });
  const why = `the bank shows that the transfer which quotes ${quoted.number} came from ${customer}, for the amount of ${number}`;
  const fault = quoted === invoice ? undefined : firm.fault('misquoted-invoice', why);
  if (fault) firm.troubled.push(customer);
  firm.bank(`TRANSFER ${customer.toUpperCase()} REF ${quoted.number}`, cents, bookingOf(invoice), fault, [
    bookingOf(quoted),
  ]);
}

/** Books pairs of the `loose` invoices as cheques without a slip, where no other pair of `open` ones has that sum. Gives the rest. */
function bookCounterCredits(firm: Firm, loose: Invoice[], open: Invoice[]): Invoice[] {
  const pairs = open.flatMap((one, at) => open.slice(0, at).map((other) => [one, other] as const));
  const earliest = new Map<number, number[]>();
  for (const [one, other] of pairs) {
    const cents = one.cents + other.cents;
    earliest.set(cents, [...(earliest.get(cents) ?? []), Math.max(one.day, other.day)]);
  }
  const left = new Set(loose);
  for (const [one, other] of firm.random.shuffle(
    pairs.filter((pair) => pair.every((paid) => left.has(paid))),
  )) {
    const [cents, day] = [one.cents + other.cents, Math.max(one.received ?? 0, other.received ?? 0)];
    const isOnly = earliest.get(cents)?.filter((first) => first <= day).length === 1;
    const isEnough = loose.length - left.size >= 4 * (firm.level - 1);
    if (isEnough || !isOnly || !left.has(one) || !left.has(other)) continue;
    const [payee, both] = ['Counter credit', [one, other]];
    for (const invoice of both) left.delete(Object.assign(invoice, { received: day }));
    const fault: Fault = {
      mechanism: 'counter-credits',
      why: `of the open invoices only ${one.number} and ${other.number} add up to the counter credit of ${firm.date(day)}`,
    };
    const sums = addUp(both.map((invoice) => move(invoice.cents, receivable(invoice.customer), bank)));
    firm.bank('COUNTER CREDIT 2 CHEQUES', cents, { day, payee, sums }, fault, [
      { day, payee, sums: move(cents, untraced, bank) },
    ]);
  }
  return [...left];
}

function bookDeposit(firm: Firm, day: number, batch: Invoice[]): void {
  const misread = firm.random.pick(batch);
  const bookingOf = (wrong?: Invoice): Booking => ({
    day,
    payee: `Deposit ${slipOf(day)}`,
    sums: addUp(
      batch.map((one) =>
        move(one.cents, receivable(one === wrong ? firm.namesake(one.customer) : one.customer), bank),
      ),
    ),
  });
  const { number, customer } = misread;
  const why = `slip ${slipOf(day)} has a cheque for ${number} of ${customer}, which the ledger credits to ${firm.namesake(customer)}`;
  const isMisread = day <= LAST_BOOKED_DAY && firm.random.chance(0.7);
  const fault = isMisread ? firm.fault('batched-deposit', why) : undefined;
  if (fault) firm.troubled.push(customer);
  firm.bank(`DEPOSIT ${slipOf(day)}`, bookingOf().sums[bank] ?? 0, bookingOf(), fault, [bookingOf(misread)]);
}

function bookReturn(firm: Firm, invoice: Invoice, serial: number): void {
  const { customer, cents, received = 0 } = invoice;
  invoice.isReturned = true;
  const day = received + firm.random.int(2, 6);
  const returned = (charged: string): Booking => ({
    day,
    payee: `Returned cheque ${serial}`,
    sums: move(cents, bank, receivable(charged)),
  });
  const why = `${PAPERS.deposits} shows that the returned cheque ${serial} was from ${customer}, and the ledger charges it to another`;
  const fault = firm.fault('returned-cheque', why);
  if (fault) firm.troubled.push(customer);
  firm.bank(`RETURNED ITEM ${serial}`, -cents, returned(customer), fault, [
    returned(firm.namesake(customer)),
  ]);
}

/** Customers pay by transfer, or by cheques that the bank shows only as a total. Gives the slips. */
export function drawReceipts(firm: Firm, invoices: Invoice[]): Table {
  const { random, level } = firm;
  const serials = random.shuffle(times(900, (at) => 2000 + at * 7));
  const paid = random.shuffle(invoices.filter(({ received }) => received));
  const loose = paid.splice(0, 4 * level);
  const cheques = paid
    .splice(0, Math.floor(paid.length / 2))
    .map((invoice, at) => {
      const day = DEPOSIT_DAYS.find((deposit) => deposit >= (invoice.received ?? 0));
      if (day) invoice.received = day;
      else paid.push(invoice);
      return { invoice, day: day ?? 0, serial: serials[at] as number };
    })
    .filter(({ day }) => day > 0);
  for (const day of new Set(cheques.map((cheque) => cheque.day)))
    bookDeposit(
      firm,
      day,
      cheques.filter((cheque) => cheque.day === day).map(({ invoice }) => invoice),
    );
  for (const { invoice, serial } of random.sample(
    cheques.filter(({ day }) => day <= 41),
    level - 1,
  ))
    bookReturn(firm, invoice, serial);

  const quotes = misquote(firm, invoices, paid);
  const open = invoices.filter(
    (one) => !one.received || one.isReturned || one.isMisquoted || loose.includes(one),
  );
  for (const invoice of [...paid, ...bookCounterCredits(firm, loose, open)])
    bookTransfer(firm, invoice, quotes.get(invoice));

  return [
    ['Slip', 'Cheque', 'For', 'Amount'],
    ...cheques
      .sort((a, b) => a.day - b.day)
      .map(({ day, serial, invoice }) => [slipOf(day), serial, invoice.number, money(invoice.cents)]),
  ];
}
