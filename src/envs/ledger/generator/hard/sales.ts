import { ACCOUNTS, PAPERS, PROCESSORS, receivable } from '../../../../../fixtures/ledger/firm.ts';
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
}

const { bank, trade, shop, refunds, fees } = ACCOUNTS;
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

/** Customers pay by transfer, or by cheques that the bank shows only as a deposit's total. Gives the slips. */
export function drawReceipts(firm: Firm, invoices: Invoice[]): Table {
  const { random } = firm;
  const serials = random.shuffle(times(900, (at) => 2000 + at * 7));
  const cheques = invoices.flatMap((invoice, at) => {
    const { received, customer, number, cents } = invoice;
    if (!received) return [];
    const day = DEPOSIT_DAYS.find((deposit) => deposit >= received);
    if (day && random.chance(0.65))
      return [{ invoice: Object.assign(invoice, { received: day }), day, serial: serials[at] as number }];
    const sums = move(cents, receivable(customer), bank);
    firm.bank(`TRANSFER FOR ${number}`, cents, { day: received, payee: `Payment of ${number}`, sums });
    return [];
  });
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

/** The shop's card takings, which are paid out for several days at a time, less refunds and fees. Gives the report. */
export function drawTakings(firm: Firm): Table {
  const { random } = firm;
  const [processor, span] = [random.pick(PROCESSORS), random.int(3, 5)];
  const slipped = random.sample(times(Math.floor(LAST_BOOKED_DAY / span) - 1, Number), 2);
  const rows = times(Math.floor((firm.lastDay - 1) / span), (at) => {
    const days = times(span, (offset) => {
      const sold = random.int(20000, 95000);
      const refunded = offset === 1 || random.chance(0.2) ? random.int(400, 3000) : 0;
      return { day: at * span + offset, sold, refunded, fee: Math.round(sold * 0.021) + random.int(20, 190) };
    });
    const payout = `P${700 + at}`;
    const sums = addUp(
      days.map(({ sold, refunded, fee }) => ({
        [bank]: sold - refunded - fee,
        [fees]: fee,
        [refunds]: refunded,
        [shop]: -sold,
      })),
    );
    const right = { day: (at + 1) * span + 1, payee: `${processor} payout ${payout}`, sums };
    const { refunded = 0, fee = 0 } = days[1] ?? {};
    const [what, netted] =
      at === slipped[0] ? ['fee', move(fee, fees, shop)] : ['refund', move(refunded, refunds, shop)];
    const why = `the entry for payout ${payout} nets one day's ${what} against sales, as the rows of ${PAPERS.takings} show when they are added up`;
    const fault = slipped.includes(at) ? firm.fault('netted-fees', why) : undefined;
    firm.bank(`${processor.toUpperCase()} PAYOUT ${payout}`, sums[bank] ?? 0, right, fault, [
      { ...right, sums: addUp([sums, netted]) },
    ]);
    return days.map((one) => [firm.date(one.day), ...[one.sold, one.refunded, one.fee].map(dollars), payout]);
  });
  return [['Date', 'Sales', 'Refunds', 'Fees', 'Payout'], ...rows.flat()];
}
