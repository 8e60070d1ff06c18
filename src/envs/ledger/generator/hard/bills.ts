import { ACCOUNTS, EURO_SUPPLIERS, PAPERS, payable, SUPPLIERS } from '../../../../../fixtures/ledger/firm.ts';
import { times } from '../../../../lib/times.ts';
import { money } from '../../../kit/money.ts';
import { move } from '../../world/sums.ts';
import { type Booking, type Firm } from './firm.ts';
import type { Table } from './sales.ts';

const { bank, goods, exchange } = ACCOUNTS;

interface Bill {
  number: string;
  day: number;
  supplier: string;
  delivery: number;
  /** In cents of its currency. Euros come in hundreds, so that every rate gives whole cents. */
  amount: number;
  paid?: number;
}

/** Suppliers' bills, their payments, and the revaluation of those in euros. */
export function drawBills(firm: Firm): { bills: Table; arrivals: Table; rates: Table } {
  const { random, level, lockDay, lastDay } = firm;
  const foreign = random.pick(EURO_SUPPLIERS);
  let walk = random.int(10400, 11600);
  const rates = times(lastDay + 5, () => (walk += random.pick([-1, 1]) * random.int(3, 40)));
  const worth = (euroCents: number, day: number): number => (euroCents / 10000) * (rates[day] as number);
  const serials = random.shuffle(times(800, (at) => 10000 + at * 97));
  const serial = (): number => serials.pop() as number;

  const bills = [foreign, ...random.sample(SUPPLIERS, level - 1)].flatMap((supplier) => {
    const draw = (): number => (supplier === foreign ? random.int(8, 45) * 10000 : random.int(20000, 190000));
    const standing = draw();
    return times(7, (at): Bill => {
      const day = at * 8 + random.int(1, 7);
      const paid = day + random.int(12, 25);
      const amount = random.chance(0.5) ? standing : draw();
      return {
        number: `B${serial()}`,
        day,
        supplier,
        delivery: serial(),
        amount,
        ...(at !== 1 && paid <= lastDay && { paid }),
      };
    });
  });
  const inEuros = bills.filter(({ supplier }) => supplier === foreign);
  const bookingOf = ({ day, number, supplier, amount }: Bill, rateDay = day): Booking => ({
    day,
    payee: `Bill ${number}`,
    sums: move(supplier === foreign ? worth(amount, rateDay) : amount, payable(supplier), goods),
  });

  const stale = random.pick(inEuros.slice(0, 3));
  const staleRate = firm.fault(
    'revaluation',
    `bill ${stale.number} in the locked month was booked at the rate of the day before, as ${PAPERS.rates} shows`,
  );
  const early = random.pick(
    bills.filter(({ supplier, day, paid }) => supplier !== foreign && day > 48 && !paid),
  );
  const cutOff = firm.fault(
    'cut-off',
    `${PAPERS.arrivals} shows that the goods of bill ${early.number} came after the month's end`,
  );
  const arrivalOf = (bill: Bill): number =>
    cutOff && bill === early
      ? lastDay + random.int(1, 2)
      : Math.min(lastDay, bill.day + random.int(0, bill.supplier === foreign ? 0 : 6));
  for (const bill of bills) {
    const { number, supplier, amount, paid } = bill;
    if (cutOff && bill === early)
      firm.dealings.push({ right: () => [], booked: () => [bookingOf(bill)], fault: cutOff });
    else firm.book(bookingOf(bill), bill === stale ? staleRate : undefined, [bookingOf(bill, bill.day - 1)]);
    if (!paid) continue;
    const cents = supplier === foreign ? worth(amount, paid) : amount;
    const sums = move(cents, bank, payable(supplier));
    firm.bank(`WIRE FOR ${number}`, -cents, { day: paid, payee: `Payment of ${number}`, sums });
  }

  const original = random.pick(bills.filter(({ supplier, day }) => supplier !== foreign && day < 24));
  const copy = { ...original, number: `B${serial()}`, day: original.day + random.int(18, 30) };
  const resent = firm.fault(
    'resent-bill',
    `${PAPERS.bills} shows that ${copy.number} bills the same delivery as ${original.number} once more`,
  );
  if (resent) firm.dealings.push({ right: () => [], booked: () => [bookingOf(copy)], fault: resent });

  // The payable account takes payments at what they cost, so each revaluation also settles the realised differences.
  const revalue = (day: number, forgotten?: Bill): Booking => {
    const billed = inEuros.filter((bill) => bill.day <= day);
    const open = billed.filter(({ paid = Infinity }) => paid > day);
    const owed = open.reduce((sum, bill) => sum + worth(bill.amount, bill === forgotten ? lockDay : day), 0);
    return { day, payee: 'Revaluation of euros owed', sums: { [payable(foreign)]: -owed } };
  };
  const adjust = (target: Booking, isStale: boolean, before?: Booking): Booking => {
    const [account, from] = [payable(foreign), before?.day ?? -1];
    const within = (day = Infinity): boolean => day > from && day <= target.day;
    const carried = inEuros.reduce((sum, bill) => {
      const billed = within(bill.day) ? worth(bill.amount, bill.day - Number(isStale && bill === stale)) : 0;
      return sum - billed + (within(bill.paid) ? worth(bill.amount, bill.paid ?? 0) : 0);
    }, before?.sums[account] ?? 0);
    return { ...target, sums: move(carried - (target.sums[account] ?? 0), account, exchange) };
  };
  const locked = revalue(lockDay);
  firm.book(adjust(locked, false), staleRate, [adjust(locked, true)]);
  const old = inEuros[1] as Bill;
  const leftOut = firm.fault(
    'revaluation',
    `the last revaluation leaves the unpaid bill ${old.number} at the rate of the locked month's end`,
  );
  firm.book(adjust(revalue(lastDay), false, locked), leftOut, [adjust(revalue(lastDay, old), false, locked)]);

  return {
    bills: [
      ['Number', 'Date', 'Supplier', 'Delivery note', 'Amount', 'Currency'],
      ...[...bills, copy]
        .sort((a, b) => a.day - b.day)
        .map(({ number, day, supplier, delivery, amount }) => [
          number,
          firm.date(day),
          supplier,
          delivery,
          money(amount),
          supplier === foreign ? 'EUR' : 'USD',
        ]),
    ],
    arrivals: [
      ['Delivery note', 'Arrived', 'Pallets'],
      ...bills
        .toSorted((a, b) => a.delivery - b.delivery)
        .map((bill) => [bill.delivery, firm.date(arrivalOf(bill)), random.int(1, 6)]),
    ],
    rates: [
      ['Date', 'USD for 1 EUR'],
      ...rates.map((rate, day) => [firm.date(day), (rate / 10000).toFixed(4)]),
    ],
  };
}
