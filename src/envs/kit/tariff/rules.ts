import { money } from '../money.ts';
import { dateOf, DAYS, SERVICES, TOWNS, type Shipment } from './shipments.ts';

/** A shipment while it is being priced. Money is in cents. */
export interface Quote {
  grams: number;
  /** Started half kilograms. */
  units: number;
  fee: number;
  /** The price of a unit. */
  rate: number;
  /** What the fee and the units together are multiplied by. */
  factor: number;
  /** What is added last. */
  extra: number;
}

export interface Priced extends Shipment {
  cents: number;
  /** The grams that were paid for and not used. */
  spare: number;
}

/** What came before a shipment, oldest first: the customer's own shipments, and everybody's of that day. */
export interface Past {
  own: Priced[];
  today: Priced[];
}

export interface Rule {
  /** The values that each of its figures may take. */
  figures: number[][];
  /** Which figure, if any, is a threshold on a quantity that can lie as near to it as it likes. */
  threshold?: number;
  apply(quote: Quote, shipment: Shipment, past: Past, figures: number[]): void;
  /** A clause that states it. */
  tell(figures: number[]): string;
}

export const UNIT = 500;

export const range = (low: number, high: number, step = 1): number[] =>
  Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, index) => low + index * step);
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTHS = range(0, DAYS).map((day) => dateOf(day).slice(0, 7));

function sumOf(
  own: Priced[],
  counts: (earlier: Priced) => boolean,
  value: (earlier: Priced) => number,
): number {
  let total = 0;
  for (let at = own.length - 1; at >= 0 && counts(own[at] as Priced); at--) total += value(own[at] as Priced);
  return total;
}

/** These settle the weight that is paid for, in this order. */
export const WEIGHING = {
  bulky: {
    figures: [range(160, 250, 10)],
    apply: (quote, { litres }, _, [per = 0]) => void (quote.grams = Math.max(quote.grams, litres * per)),
    tell: ([per]) => `a parcel counts as at least ${per} g for each litre`,
  },
  'carried-weight': {
    figures: [],
    apply: (quote, _, { own }) => void (quote.grams -= own.at(-1)?.spare ?? 0),
    tell: () => "the unused part of a started half kilogram is carried to the customer's next parcel",
  },
} satisfies Record<string, Rule>;

/** These settle the price, and their order does not matter. */
export const PRICING = {
  'pooled-fee': {
    figures: [[50, 100]],
    apply(quote, { customer, to }, { today }, [off = 0]) {
      if (today.some((earlier) => earlier.customer === customer && earlier.to === to))
        quote.fee *= 1 - off / 100;
    },
    tell: ([off]) => `a customer's further parcels to one town in a day get ${off}% off the fee`,
  },
  revision: {
    figures: [range(28, 91, 7), range(0, TOWNS.length - 1), range(4, 16, 2)],
    apply(quote, { day, from }, _, [since = 0, town, more = 0]) {
      if (day >= since && from === town) quote.rate += more;
    },
    tell: ([since = 0, town = 0, more]) =>
      `from ${dateOf(since)} a unit out of ${TOWNS[town]} costs ${money(more)} more`,
  },
  taper: {
    figures: [range(8, 20, 2), range(20, 60, 10)],
    apply: (quote, _, __, [full = 0, off = 0]) =>
      void (quote.units -= (Math.max(0, quote.units - full) * off) / 100),
    tell: ([full, off]) => `the units after the first ${full} are ${off}% cheaper`,
  },
  'monthly-tier': {
    figures: [range(40, 100, 10), range(4, 14)],
    threshold: 0,
    apply(quote, { day }, { own }, [kilos = 0, off = 0]) {
      if (
        sumOf(
          own,
          (earlier) => MONTHS[earlier.day] === MONTHS[day],
          ({ grams }) => grams,
        ) >=
        kilos * 1000
      )
        quote.factor *= 1 - off / 100;
    },
    tell: ([kilos, off]) => `a customer who has already sent ${kilos} kg in the month gets ${off}% off`,
  },
  'recent-spend': {
    figures: [range(5, 14), range(60, 160, 20), range(3, 11)],
    threshold: 1,
    apply(quote, { day }, { own }, [days = 0, spent = 0, off = 0]) {
      if (
        sumOf(
          own,
          (earlier) => day - earlier.day < days,
          ({ cents }) => cents,
        ) >=
        spent * 100
      )
        quote.factor *= 1 - off / 100;
    },
    tell: ([days, spent, off]) =>
      `a customer who was charged ${spent} or more in the last ${days} days, that day included, gets ${off}% off`,
  },
  'every-nth': {
    figures: [range(4, 9), range(0, SERVICES.length - 1), range(15, 50, 5)],
    apply(quote, { service }, { own }, [nth = 1, counted, off = 0]) {
      if (
        service === counted &&
        (own.filter((earlier) => earlier.service === counted).length + 1) % nth === 0
      )
        quote.factor *= 1 - off / 100;
    },
    tell: ([nth, counted = 0, off]) =>
      `every ${nth}th ${SERVICES[counted]} parcel of a customer gets ${off}% off`,
  },
  backhaul: {
    figures: [range(6, 18)],
    apply(quote, { from, to }, { today }, [off = 0]) {
      if (today.some((earlier) => earlier.from === to && earlier.to === from)) quote.factor *= 1 - off / 100;
    },
    tell: ([off]) => `a parcel gets ${off}% off if anybody's has gone the opposite way earlier that day`,
  },
  'full-van': {
    figures: [range(8, 20, 2), range(5, 17)],
    threshold: 0,
    apply(quote, { to }, { today }, [kilos = 0, more = 0]) {
      if (
        sumOf(
          today,
          () => true,
          (earlier) => (earlier.to === to ? earlier.grams : 0),
        ) >=
        kilos * 1000
      )
        quote.factor *= 1 + more / 100;
    },
    tell: ([kilos, more]) =>
      `a parcel costs ${more}% more once ${kilos} kg have been booked to its town that day`,
  },
  weekday: {
    figures: [range(0, 6), range(5, 19)],
    apply(quote, { day }, _, [weekday, more = 0]) {
      if (day % 7 === weekday) quote.factor *= 1 + more / 100;
    },
    tell: ([weekday = 0, more]) => `a ${WEEKDAYS[weekday]} costs ${more}% more`,
  },
  dormant: {
    figures: [range(2, 4), range(60, 240, 15)],
    apply(quote, { day }, { own }, [days = 0, fee = 0]) {
      if (day - (own.at(-1)?.day ?? day) > days) quote.extra += fee;
    },
    tell: ([days, fee]) => `a customer's first parcel after more than ${days} days costs ${money(fee)} more`,
  },
  insurance: {
    figures: [range(100, 300, 50), range(3, 13)],
    apply: (quote, { worth }, _, [free = 0, each = 0]) =>
      void (quote.extra += (Math.max(0, worth - free) * each) / 10),
    tell: ([free, each]) => `each ten crowns of worth above ${free} cost ${money(each)}`,
  },
  cashback: {
    figures: [range(2, 8), range(1, 2)],
    apply: (quote, _, { own }, [share = 0, back = 1]) =>
      void (quote.extra -= ((own.at(-back)?.cents ?? 0) * share) / 100),
    tell: ([share, back]) =>
      `${share}% of the customer's ${back === 1 ? 'last' : 'last but one'} charge is taken off`,
  },
} satisfies Record<string, Rule>;

export const RULES: Record<string, Rule> = { ...WEIGHING, ...PRICING };
