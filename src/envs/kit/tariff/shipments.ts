import type { Random } from '../../../core/random.ts';
import { calendarFrom } from '../calendar.ts';
import { money } from '../money.ts';

export const TOWNS = ['Ashby', 'Brigg', 'Corby', 'Diss', 'Ely'];
export const SERVICES = ['economy', 'standard', 'express'];
export const DAYS = 126;

const CUSTOMERS = 14;
export const SHIPMENTS = 1500;
/** The last shipments are on no invoice. */
export const UNPRICED = 100;
export const PRICED = SHIPMENTS - UNPRICED;

/** One parcel of a courier. `day` counts from a Monday, and the towns and the service are indexes. */
export interface Shipment {
  day: number;
  customer: number;
  from: number;
  to: number;
  service: number;
  grams: number;
  litres: number;
  /** What the contents are declared to be worth, in whole crowns. */
  worth: number;
}

export const { dateOf, dayOf } = calendarFrom('2024-01-01');

/** In the order of booking. Some customers send far more than others, and often to the same town twice in a day. */
export function drawShipments(random: Random): Shipment[] {
  const shipments: Shipment[] = [];
  for (let index = 0; index < SHIPMENTS; index++) {
    const [from = 0, to = 0] = random.sample([...TOWNS.keys()], 2);
    const day = Math.floor((index * DAYS) / SHIPMENTS);
    const earlier = random.chance(0.15) ? random.sample(shipments.slice(-4), 1)[0] : undefined;
    const grams = 10 * random.int(20, random.pick([300, 900, 2000]));
    shipments.push({
      day,
      customer: earlier?.customer ?? 1 + Math.floor(CUSTOMERS * random.next() ** 1.7),
      from: earlier?.from ?? from,
      to: earlier?.to ?? to,
      service: random.int(0, SERVICES.length - 1),
      grams,
      litres: Math.ceil((grams * random.int(10, 80)) / 10_000),
      worth: 10 * random.int(1, random.pick([20, 90])),
    });
  }
  return shipments;
}

export const COLUMNS = 'id day customer from_town to_town service grams litres declared_worth invoiced'.split(
  ' ',
);

/** A row as the agent sees it. Its last cell is empty, unless an invoice ends with it. */
export function rowOf(
  { day, customer, from, to, service, grams, litres, worth }: Shipment,
  index: number,
  cents?: number,
): string[] {
  const invoiced = cents === undefined ? '' : money(cents);
  return [
    index + 1,
    dateOf(day),
    customer,
    TOWNS[from],
    TOWNS[to],
    SERVICES[service],
    grams,
    litres,
    worth,
    invoiced,
  ].map(String);
}

/** Finds the rows in any text that holds them with commas between their cells. */
export function readRows(text: string): Shipment[] {
  return [...text.matchAll(/\d+,\d{4}-\d\d-\d\d(?:,[\w.]*){7,8}/g)].map(([row]) => {
    const [, date = '', customer, from = '', to = '', service = '', grams, litres, worth] = row.split(',');
    return {
      day: dayOf(date),
      customer: Number(customer),
      from: TOWNS.indexOf(from),
      to: TOWNS.indexOf(to),
      service: SERVICES.indexOf(service),
      grams: Number(grams),
      litres: Number(litres),
      worth: Number(worth),
    };
  });
}
