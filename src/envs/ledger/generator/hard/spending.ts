import { ACCOUNTS } from '../../../../../fixtures/ledger/firm.ts';
import { times } from '../../../../lib/times.ts';
import { money } from '../../../kit/money.ts';
import { move } from '../../world/sums.ts';
import { LAST_BOOKED_DAY, type Booking, type Fault, type Firm } from './firm.ts';

/** A payment by card. A vendor has at most one on a day. */
export interface Purchase {
  day: number;
  name: string;
  account: string;
  cents: number;
  fault?: Fault;
  instead?: Purchase[];
}

/** Two amounts whose neighbouring digits, once swapped, are too high and too low by the same sum. */
function swappedPair({ random }: Firm): [right: number, keyed: number][] {
  const [gap, place] = [random.int(1, 4), random.pick([1, 10, 100])];
  return [1, -1].map((sign) => {
    const low = random.int(1, 9 - gap);
    const [first, second] = sign > 0 ? [low, low + gap] : [low + gap, low];
    const rest = place * 100 * random.int(1, place === 100 ? 2 : 200 / place) + random.int(0, place - 1);
    return [rest + (first * 10 + second) * place, rest + (second * 10 + first) * place];
  });
}

/** The card's payments. */
export function drawSpending(firm: Firm): Purchase[] {
  const { random, level, lockDay, lastDay } = firm;
  const purchases = firm.vendors.flatMap((vendor) => {
    const usual = random.int(1500, 16000);
    return random.sample(times(lastDay + 1, Number), level + random.int(1, 4)).map((day): Purchase => ({
      day,
      ...vendor,
      cents: random.chance(0.25) ? usual : random.int(900, 24000),
    }));
  });
  const slipped = new Set<Purchase>();
  const pickPair = (from: number, to: number): [Purchase, Purchase] => {
    const free = purchases.filter((one) => one.day >= from && one.day <= to && !slipped.has(one));
    const one = random.pick(free);
    const other = random.pick(free.filter(({ account }) => account !== one.account));
    slipped.add(one).add(other);
    return [one, other];
  };
  const named = ({ name, day }: Purchase): string => `${name} on ${firm.date(day)}`;

  const months = [
    ['cancelling-slips', lockDay + 1, LAST_BOOKED_DAY],
    ['locked-slips', 0, lockDay],
  ] as const;
  for (const [mechanism, from, to] of times(level + 1, () => months).flat()) {
    const pair = pickPair(from, to);
    const fault = firm.fault(
      mechanism,
      `the payments to ${pair.map(named).join(' and ')} have swapped digits that cancel, as the bank's rows show`,
    );
    swappedPair(firm).forEach(([cents, keyed], at) => {
      const purchase = pair[at] as Purchase;
      Object.assign(purchase, { cents, fault, instead: [{ ...purchase, cents: keyed }] });
    });
  }

  for (const [, from, to] of times(level - 2, () => months).flat()) {
    const [doubled, missing] = pickPair(from, to);
    missing.cents = doubled.cents;
    missing.instead = [{ ...doubled, day: missing.day }];
    missing.fault = firm.fault(
      'doubled-and-missing',
      `the bank shows ${money(missing.cents)} paid to ${named(missing)}, where the ledger repeats a payment to ${doubled.name}`,
    );
  }

  const bookingOf = ({ day, name, account, cents }: Purchase): Booking => ({
    day,
    payee: name,
    sums: move(cents, ACCOUNTS.bank, account),
  });
  for (const purchase of purchases) {
    const text = `CARD ${purchase.name.toUpperCase()} ${random.int(1000, 9999)}`;
    firm.bank(text, -purchase.cents, bookingOf(purchase), purchase.fault, purchase.instead?.map(bookingOf));
  }
  return purchases;
}
