import { sameJson } from '../../../core/json.ts';
import { sum } from '../../../core/statistics.ts';
import type { HardSlot } from '../hard.ts';
import { drawTariff, price, without, type Tariff } from './price.ts';
import { RULES } from './rules.ts';
import { drawShipments, rowOf, SHIPMENTS, type Shipment } from './shipments.ts';

const UNPRICED = 100;
const PRICED = SHIPMENTS - UNPRICED;
/** Every rule changes at least this many of the charges that the agent sees. */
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
  `Our courier's pricing program is lost, and nobody remembers its rules. ${place} has every parcel ever booked, in the order of booking, with what the program charged. The last ${UNPRICED} have no charge yet. The program used nothing but these rows, up to and including the parcel's own. It rounded money only in the final charge, was never overruled, and had no change due after the last priced parcel. What would it have charged for the ${UNPRICED} in all? Give the total alone, with two decimals.`;

/** Whether every rule matters and is well shown, and no threshold that fits the known charges gives another total. */
function isSettled(shipments: Shipment[], tariff: Tariff, mechanisms: string[], charges: number[]): boolean {
  const errorOf = (other: number[]): number =>
    Math.abs(sum(other.slice(PRICED)) - sum(charges.slice(PRICED)));
  return mechanisms.every((name) => {
    const lacking = price(shipments, without(tariff, name));
    const examples = lacking.filter((cents, index) => index < PRICED && cents !== charges[index]).length;
    // The database's grader allows a cent.
    if (examples < FEWEST_EXAMPLES || errorOf(lacking) <= 1) return false;
    const [figures = [], at] = [tariff[name], RULES[name]?.threshold];
    return (
      at === undefined ||
      NEARBY.every((times) => {
        const other = price(shipments, { ...tariff, [name]: figures.with(at, (figures[at] ?? 0) * times) });
        return errorOf(other) === 0 || !sameJson(other.slice(0, PRICED), charges.slice(0, PRICED));
      })
    );
  });
}

/** A job in which no rule is stated, and each must be worked out from the charges. */
export function drawTariffTask({ count, random }: HardSlot<string>): TariffTask {
  const subtle = Object.keys(RULES).filter((name) => !PLAIN.includes(name));
  const plain = Math.floor(count / 4);
  const mechanisms = [...random.sample(subtle, count - plain), ...random.sample(PLAIN, plain)];
  for (;;) {
    const [shipments, tariff] = [drawShipments(random), drawTariff(mechanisms, random)];
    const charges = price(shipments, tariff);
    if (charges.some((cents) => cents <= 0) || !isSettled(shipments, tariff, mechanisms, charges)) continue;
    const rows = shipments.map((shipment, index) =>
      rowOf(shipment, index, index < PRICED ? charges[index] : undefined),
    );
    return { mechanisms, tariff, rows, total: (sum(charges.slice(PRICED)) / 100).toFixed(2) };
  }
}
