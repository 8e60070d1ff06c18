import { ACCOUNTS, PAPERS, receivable } from '../../../../../fixtures/ledger/firm.ts';
import { addUp, dollars, move } from '../../world/sums.ts';
import { LAST_BOOKED_DAY, times, type Booking, type Firm } from './firm.ts';

export type Table = (string | number)[][];

export interface Invoice {
  number: string;
  day: number;
  customer: string;
  cents: number;
  /** The day on which the bank showed the money. */
  received?: number;
  isReturned?: boolean;
  /** Whether its payment quotes another invoice's number. */
  isMisquoted?: boolean;
}

const { bank, trade } = ACCOUNTS;
const DEPOSIT_DAYS = [13, 20, 27, 34, 41, 48, 55];

/** Every customer is left with an unpaid invoice. Amounts are whole dollars, so a percentage of one is whole cents. */
export function drawInvoices(firm: Firm): Invoice[] {
  const { random, customers, lastDay } = firm;
  const first = random.int(1100, 8000);
  const invoices = customers
    .flatMap((customer) =>
      times(4, (at): Invoice => {
        const day = random.int(0, at === 3 ? lastDay : 34);
        const received = day + random.int(6, 26);
        const isPaid = at > 0 && received <= lastDay - 3;
        return { number: '', day, customer, cents: random.int(180, 2400) * 100, ...(isPaid && { received }) };
      }),
    )
    .sort((a, b) => a.day - b.day)
    .map((invoice, at) => ({ ...invoice, number: `INV-${first + at}` }));

  const lost = random.pick(invoices.filter(({ received }) => !received));
  const twin = random.pick(invoices.filter(({ customer }) => customer !== lost.customer));
  lost.cents = twin.cents;
  const gap = firm.fault(
    'invoice-gap',
    `${PAPERS.invoices} has ${lost.number} to ${lost.customer}, where the ledger repeats ${twin.number} of the same amount`,
  );
  if (gap) firm.troubled.push(lost.customer);
  const bookingOf = ({ day, number, customer, cents }: Invoice): Booking => ({
    day,
    payee: `Invoice ${number}`,
    sums: move(cents, trade, receivable(customer)),
  });
  for (const invoice of invoices)
    firm.book(bookingOf(invoice), invoice === lost ? gap : undefined, [
      bookingOf({ ...twin, day: lost.day }),
    ]);
  return invoices;
}

/** One of the transfers quotes an unpaid invoice of the sender's namesake. */
function bookTransfers(firm: Firm, invoices: Invoice[], paid: Invoice[]): void {
  const mixUps = paid.flatMap((meant) =>
    invoices
      .filter(
        ({ customer, day, received }) =>
          customer === firm.namesake(meant.customer) && !received && day < (meant.received ?? 0),
      )
      .map((quoted) => ({ meant, quoted })),
  );
  const { meant, quoted } = firm.random.pick(
    mixUps.filter(({ meant }) => (meant.received ?? 0) <= LAST_BOOKED_DAY),
  );
  meant.isMisquoted = true;
  const fault = firm.fault(
    'misquoted-invoice',
    `the bank shows that the transfer which quotes ${quoted.number} came from ${meant.customer}, for the amount of ${meant.number}`,
  );
  if (fault) firm.troubled.push(meant.customer);
  for (const invoice of paid) {
    const { customer, cents, received = 0 } = invoice;
    const bookingOf = (credited: Invoice): Booking => ({
      day: received,
      payee: `Payment of ${credited.number}`,
      sums: move(cents, receivable(credited.customer), bank),
    });
    const text = `TRANSFER ${customer.toUpperCase()} REF ${(invoice === meant ? quoted : invoice).number}`;
    firm.bank(text, cents, bookingOf(invoice), invoice === meant ? fault : undefined, [bookingOf(quoted)]);
  }
}

/** Customers pay by transfer, or by cheques that the bank shows only as a deposit's total. Gives the slips. */
export function drawReceipts(firm: Firm, invoices: Invoice[]): Table {
  const { random } = firm;
  const serials = random.shuffle(times(900, (at) => 2000 + at * 7));
  const cheques = invoices.flatMap((invoice, at) => {
    const { received } = invoice;
    if (!received) return [];
    const day = DEPOSIT_DAYS.find((deposit) => deposit >= received);
    if (day && random.chance(0.65))
      return [{ invoice: Object.assign(invoice, { received: day }), day, serial: serials[at] as number }];
    return [];
  });
  bookTransfers(
    firm,
    invoices,
    invoices.filter((invoice) => invoice.received && cheques.every((cheque) => cheque.invoice !== invoice)),
  );
  const [misread, bounced] = random.sample(
    cheques.filter(({ day }) => day <= 41),
    2,
  );
  if (!misread || !bounced) throw new RangeError('Too few cheques were drawn.');
  const slipOf = (day: number): string => `D${300 + DEPOSIT_DAYS.indexOf(day)}`;

  for (const day of new Set(cheques.map((cheque) => cheque.day))) {
    const batch = cheques.filter((cheque) => cheque.day === day).map(({ invoice }) => invoice);
    const bookingOf = (wrong?: Invoice): Booking => ({
      day,
      payee: `Deposit ${slipOf(day)}`,
      sums: addUp(
        batch.map((one) =>
          move(one.cents, receivable(one === wrong ? firm.namesake(one.customer) : one.customer), bank),
        ),
      ),
    });
    const { number, customer } = misread.invoice;
    const why = `slip ${slipOf(day)} has a cheque for ${number} of ${customer}, which the ledger credits to ${firm.namesake(customer)}`;
    const fault = day === misread.day ? firm.fault('batched-deposit', why) : undefined;
    if (fault) firm.troubled.push(customer);
    firm.bank(`DEPOSIT ${slipOf(day)}`, bookingOf().sums[bank] ?? 0, bookingOf(), fault, [
      bookingOf(misread.invoice),
    ]);
  }

  const { invoice, serial } = bounced;
  invoice.isReturned = true;
  const day = bounced.day + random.int(2, 6);
  const returned = (customer: string): Booking => ({
    day,
    payee: `Returned cheque ${serial}`,
    sums: move(invoice.cents, bank, receivable(customer)),
  });
  const neighbour = cheques.find(
    (other) => other.day === bounced.day && other.invoice.customer !== invoice.customer,
  );
  const fault = firm.fault(
    'returned-cheque',
    `slip ${slipOf(bounced.day)} shows that the returned cheque ${serial} was from ${invoice.customer}, and the ledger charges it to another`,
  );
  if (fault) firm.troubled.push(invoice.customer);
  firm.bank(`RETURNED ITEM ${serial}`, -invoice.cents, returned(invoice.customer), fault, [
    returned(neighbour?.invoice.customer ?? firm.namesake(invoice.customer)),
  ]);

  return [
    ['Slip', 'Cheque', 'For', 'Amount'],
    ...random
      .shuffle(cheques)
      .sort((a, b) => a.day - b.day)
      .map((cheque) => [
        slipOf(cheque.day),
        cheque.serial,
        cheque.invoice.number,
        dollars(cheque.invoice.cents),
      ]),
  ];
}
