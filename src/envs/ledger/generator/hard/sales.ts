import { ACCOUNTS, PAPERS, receivable } from '../../../../../fixtures/ledger/firm.ts';
import { times } from '../../../../lib/times.ts';
import { move } from '../../world/sums.ts';
import { type Booking, type Firm } from './firm.ts';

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

/** Every customer is left with an unpaid invoice. Amounts are whole dollars, so a percentage of one is whole cents. */
export function drawInvoices(firm: Firm): Invoice[] {
  const { random, customers, lastDay } = firm;
  const first = random.int(1100, 8000);
  const invoices = customers
    .flatMap((customer) =>
      times(2 * firm.level, (at): Invoice => {
        const day = random.int(0, at % 4 === 3 ? lastDay : 42);
        const received = day + random.int(2, 20);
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
    sums: move(cents, ACCOUNTS.trade, receivable(customer)),
  });
  for (const invoice of invoices)
    firm.book(bookingOf(invoice), invoice === lost ? gap : undefined, [
      bookingOf({ ...twin, day: lost.day }),
    ]);
  return invoices;
}
