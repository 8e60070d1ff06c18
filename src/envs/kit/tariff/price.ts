import type { Random } from '../../../core/random.ts';
import { PRICING, range, RULES, UNIT, WEIGHING, type Past, type Priced, type Quote } from './rules.ts';
import { SERVICES, TOWNS, type Shipment } from './shipments.ts';

/** The figures of each rule in force. `fees` go by service, and `rates` by the town of arrival. */
export type Tariff = Record<string, number[]>;

const BASICS: Record<string, number[][]> = {
  fees: SERVICES.map((_, service) => range(300 + 200 * service, 480 + 200 * service, 10)),
  rates: TOWNS.map(() => range(35, 95)),
};

const figuresOf = (name: string): number[][] => BASICS[name] ?? RULES[name]?.figures ?? [];

export function drawTariff(mechanisms: string[], random: Random): Tariff {
  return Object.fromEntries(
    [...Object.keys(BASICS), ...mechanisms].map((name) => [
      name,
      figuresOf(name).map((values) => random.pick(values)),
    ]),
  );
}

/** Each shipment's charge in cents. It is rounded once, and a half goes up. */
export function price(shipments: Shipment[], tariff: Tariff): number[] {
  const [weighing = [], pricing = []] = [WEIGHING, PRICING].map((rules) =>
    Object.keys(rules).filter((name) => name in tariff),
  );
  const byCustomer: Priced[][] = [];
  let today: Priced[] = [];
  return shipments.map((shipment) => {
    if (today[0]?.day !== shipment.day) today = [];
    const past: Past = { own: (byCustomer[shipment.customer] ??= []), today };
    const [fee = 0, rate = 0] = [tariff.fees?.[shipment.service], tariff.rates?.[shipment.to]];
    const quote: Quote = { grams: shipment.grams, units: 0, fee, rate, factor: 1, extra: 0 };
    for (const name of weighing) RULES[name]?.apply(quote, shipment, past, tariff[name] ?? []);
    quote.units = Math.max(0, Math.ceil(quote.grams / UNIT));
    const spare = quote.units * UNIT - quote.grams;
    for (const name of pricing) RULES[name]?.apply(quote, shipment, past, tariff[name] ?? []);
    const cents = Math.round((quote.fee + quote.units * quote.rate) * quote.factor + quote.extra + 1e-6);
    const { day, customer, from, to, service, grams, litres, worth } = shipment;
    const priced = { day, customer, from, to, service, grams, litres, worth, cents, spare };
    past.own.push(priced);
    today.push(priced);
    return cents;
  });
}

export const without = (tariff: Tariff, rule: string): Tariff =>
  Object.fromEntries(Object.entries(tariff).filter(([name]) => name !== rule));
