import { PEOPLE, PLACES, TRADES, VENDORS } from '../../../../../fixtures/ledger/firm.ts';
import type { Random } from '../../../../core/random.ts';
import { addDays, endOfMonth } from '../../world/dates.ts';
import { addUp, subtract, type Sums } from '../../world/sums.ts';

export const MECHANISMS = [
  'cancelling-slips',
  'locked-slips',
  'doubled-and-missing',
  'batched-deposit',
  'returned-cheque',
  'netted-fees',
  'invoice-gap',
  'resent-bill',
  'cut-off',
  'misquoted-invoice',
  'revaluation',
  'private-purchase',
  'allowance',
  'recode',
  'takeover',
  'write-off',
] as const;
export type Mechanism = (typeof MECHANISMS)[number];

/** The work that is left undone in every task. */
type Chore = 'counter-credits' | 'terms';

/** Days are counted from the first of the locked month. No fault is planted after this one, so all are in booked entries. */
export const LAST_BOOKED_DAY = 51;

export interface Booking {
  day: number;
  payee: string;
  sums: Sums;
}

export interface Fault {
  mechanism: Mechanism | Chore;
  /** What was wrong and where the evidence stood, as the rest of a sentence. */
  why: string;
}

/** Bookings that may depend on the balances before them. */
type Bookings = (balances: () => Sums) => Booking[];

/** Something that happened: how it should be booked and, if that differs, how the ledger has it. */
export interface Dealing {
  right: Bookings;
  booked?: Bookings;
  fault?: Fault;
  /** Whether it depends on the balances before it. Such dealings come last. */
  isDependent?: boolean;
}

/** Two months of a firm's dealings, as they are drawn. */
export class Firm {
  readonly start: string;
  readonly lockDay: number;
  readonly lastDay: number;
  readonly customers: string[];
  readonly vendors: { name: string; account: string }[];
  readonly people: string[];
  /** In the order in which their balances build on each other. */
  readonly dealings: Dealing[] = [];
  readonly bankRows: { day: number; text: string; cents: number }[] = [];
  /** The customers whose accounts a fault has touched. */
  readonly troubled: string[] = [];
  readonly #dates = new Map<number, string>();

  constructor(
    readonly random: Random,
    readonly level: number,
    readonly mechanisms: Mechanism[],
    /** Whether the bank's last rows are still to be booked. */
    readonly isBehind: boolean,
  ) {
    this.start = `${random.int(2023, 2026)}-${String(random.int(3, 11)).padStart(2, '0')}-01`;
    this.lockDay = Number(endOfMonth(this.start).slice(8)) - 1;
    this.lastDay = this.lockDay + Number(endOfMonth(this.date(this.lockDay + 1)).slice(8));
    this.customers = random
      .sample(PLACES, level + 3)
      .flatMap((place) => random.sample(TRADES, 2).map((trade) => `${place} ${trade}`));
    this.vendors = random.shuffle(
      Object.entries(VENDORS).flatMap(([account, names]) => names.map((name) => ({ name, account }))),
    );
    this.people = random.sample(PEOPLE, 11);
  }

  date(day: number): string {
    const date = this.#dates.get(day) ?? addDays(this.start, day);
    this.#dates.set(day, date);
    return date;
  }

  /** The other customer with the same place name. */
  namesake(customer: string): string {
    return this.customers[this.customers.indexOf(customer) ^ 1] as string;
  }

  /** The fault, if its mechanism was drawn. */
  fault(mechanism: Mechanism, why: string): Fault | undefined {
    return this.mechanisms.includes(mechanism) ? { mechanism, why } : undefined;
  }

  /** Records a dealing. With a fault, the ledger has `instead` in its place. */
  book(right: Booking, fault?: Fault, instead: Booking[] = []): void {
    this.dealings.push({ right: () => [right], ...(fault && { fault, booked: () => instead }) });
  }

  /** Records a dealing that the bank shows. */
  bank(text: string, cents: number, right: Booking, fault?: Fault, instead?: Booking[]): void {
    this.bankRows.push({ day: right.day, text, cents });
    if (this.isBehind && right.day > LAST_BOOKED_DAY)
      this.dealings.push({ right: () => [right], booked: () => [] });
    else this.book(right, fault, instead);
  }

  /** The bookings that the ledger has. */
  bookings(): Booking[] {
    const made: Booking[] = [];
    for (const { booked, right } of this.dealings)
      made.push(...(booked ?? right)(() => addUp(made.map(({ sums }) => sums))));
    return made.filter(({ sums }) => Object.values(sums).some(Boolean));
  }

  /** Gives a function from the faults that are overlooked to the balances that result. */
  reckoner(): (overlooked: Fault[]) => Sums {
    const total = (make: Bookings, before: Sums = {}): Sums =>
      addUp(make(() => before).map(({ sums }) => sums));
    const plain = this.dealings.filter(({ isDependent }) => !isDependent);
    const base = addUp(plain.map(({ right }) => total(right)));
    return (overlooked) => {
      const isLeft = ({ fault }: Dealing): boolean => fault !== undefined && overlooked.includes(fault);
      const slips = plain
        .filter(isLeft)
        .map(({ right, booked = right }) => subtract(total(booked), total(right)));
      const balances = addUp([base, ...slips]);
      for (const dealing of this.dealings.filter(({ isDependent }) => isDependent)) {
        const made = total((isLeft(dealing) && dealing.booked) || dealing.right, balances);
        for (const [account, cents] of Object.entries(made))
          balances[account] = (balances[account] ?? 0) + cents;
      }
      return balances;
    };
  }
}
