import { sameJson } from '../../../core/json.ts';
import { sum } from '../../../core/statistics.ts';
import type { HardSlot } from '../hard.ts';
import { money } from '../money.ts';
import { drawTariff, price, without, type Tariff } from './price.ts';
import { RULES } from './rules.ts';
import { drawInvoices, totalsOf } from './invoices.ts';
import { drawShipments, PRICED, rowOf, UNPRICED, type Shipment } from './shipments.ts';

/** Every rule changes at least this many of the invoices that the agent sees. */
const FEWEST_EXAMPLES = 40;
/** Thresholds that lie beside the true one, as its multiples. */
const NEARBY = [0.99, 0.997, 0.999, 1.000001, 1.001, 1.003, 1.01];

/** A row shows these by itself. The others turn on earlier rows, and make up most of a task. */
const PLAIN = ['bulky', 'revision', 'taper', 'weekday', 'insurance'];

export interface TariffTask {
  mechanisms: string[];
  tariff: Tariff;
  rows: string[][];
  /** The answer, in crowns. */
  total: string;
}

export const tariffRequest = (place: string): string =>
  `Our courier's pricing program is lost, and nobody remembers its rules. ${place} has every parcel ever booked, in the order of booking. The program worked out a charge for each parcel, but only the totals of our invoices survive. Where a row has a sum under invoiced, that is the charges of this parcel and of the same customer's earlier ones since their last invoice. The last ${UNPRICED} parcels are on no invoice yet. The program knew nothing of invoices, and used nothing but the other columns, up to and including the parcel's own row, and its own earlier charges. It rounded money only in a parcel's final charge, was never overruled, and had no change due after the last invoice. What would it have charged for the ${UNPRICED} in all? Give the total alone, with two decimals.`;

/** Whether every rule matters and is well shown, and no threshold that fits the invoices gives another total. */
function isSettled(
  shipments: Shipment[],
  invoices: number[][],
  tariff: Tariff,
  mechanisms: string[],
): boolean {
  const charges = price(shipments, tariff);
  const totals = totalsOf(invoices, charges);
  const errorOf = (other: number[]): number =>
    Math.abs(sum(other.slice(PRICED)) - sum(charges.slice(PRICED)));
  return mechanisms.every((name) => {
    const lacking = price(shipments, without(tariff, name));
    const examples = totalsOf(invoices, lacking).filter((cents, index) => cents !== totals[index]).length;
    // The database's grader allows a cent.
    if (examples < FEWEST_EXAMPLES || errorOf(lacking) <= 1) return false;
    const [figures = [], at] = [tariff[name], RULES[name]?.threshold];
    return (
      at === undefined ||
      NEARBY.every((times) => {
        const other = price(shipments, { ...tariff, [name]: figures.with(at, (figures[at] ?? 0) * times) });
        return errorOf(other) === 0 || !sameJson(totalsOf(invoices, other), totals);
      })
    );
  });
}

/** A job in which no rule is stated, and each must be worked out from the invoices. */
export function drawTariffTask({ level, count, random }: HardSlot<string>): TariffTask {
  const subtle = Object.keys(RULES).filter((name) => !PLAIN.includes(name));
  const plain = Math.floor(count / 4);
  const mechanisms = [...random.sample(subtle, count - plain), ...random.sample(PLAIN, plain)];
  for (;;) {
    const [shipments, tariff] = [drawShipments(random), drawTariff(mechanisms, random)];
    const charges = price(shipments, tariff);
    const invoices = drawInvoices(shipments.slice(0, PRICED), level, random);
    if (charges.some((cents) => cents <= 0) || !isSettled(shipments, invoices, tariff, mechanisms)) continue;
    const invoiced = new Map(totalsOf(invoices, charges).map((cents, at) => [invoices[at]?.at(-1), cents]));
    const rows = shipments.map((shipment, index) => rowOf(shipment, index, invoiced.get(index)));
    return { mechanisms, tariff, rows, total: money(sum(charges.slice(PRICED))) };
  }
}
