import { CITIES } from '../../../../../../fixtures/browse/content.ts';
import { WARES, type DeskName, type Item } from '../../../../../../fixtures/browse/office.ts';
import { groupBy } from '../../../../../core/group-by.ts';
import type { Random } from '../../../../../core/random.ts';
import { bookingReference, MEALS, SEATS, TIERS } from '../../world/choices.ts';
import type { StateOf } from '../../world/data.ts';

const [PAID_A_PRODUCT, OTHER_ORDERS, FLIGHTS, CANCELLED] = [3, 60, 48, 14];

export type Records = StateOf<'admin'> & StateOf<'travel'>;

function makeOrders(random: Random, people: string[]): StateOf<'admin'> {
  const customers = people.slice(0, 30);
  const products = Object.fromEntries(
    WARES.map((name) => [name, { price: random.int(8, 90), stock: random.int(20, 200), listed: true }]),
  );
  const paid = WARES.flatMap((product) =>
    random.sample(customers, PAID_A_PRODUCT).map((customer) => ({ customer, product, status: 'Paid' })),
  );
  // Each of the others repeats a paid order's customer and product.
  const others = random
    .sample(paid, OTHER_ORDERS)
    .map((order) => ({ ...order, status: random.pick(['Unpaid', 'Shipped', 'Delivered', 'Refunded']) }));
  const orders = random.shuffle([...paid, ...others]).map((order, index) => {
    const quantity = random.int(1, 4);
    const total = quantity * (products[order.product]?.price ?? 0);
    return [String(2001 + index), { ...order, quantity, total, refundReason: '' }] as const;
  });
  const accounts = customers.map(
    (name) => [name, { city: random.pick(CITIES), tier: random.pick(TIERS) }] as const,
  );
  return { products, orders: Object.fromEntries(orders), customers: Object.fromEntries(accounts) };
}

function makeBookings(random: Random, people: string[]): StateOf<'travel'> {
  const flights = Array.from({ length: FLIGHTS }, (_, index) => {
    const [from = '', to = ''] = random.sample(CITIES, 2);
    const [date, departs] = [`${random.int(10, 16)} July`, `${random.int(10, 21)}:${random.int(1, 5)}0`];
    const flight = { from, to, date, departs, stops: 0, price: random.int(70, 300), soldOut: false };
    return [`SK${100 + 9 * index + random.int(0, 8)}`, flight] as const;
  });
  const seats = [
    ...[...flights, ...flights].map(([flight]) => ({ flight, cancelled: false })),
    ...random.sample(flights, CANCELLED).map(([flight]) => ({ flight, cancelled: true })),
  ];
  const bookings = random.shuffle(seats).map((seat, index) => {
    const choices = { seat: random.pick(SEATS), bags: '1', meal: random.pick(MEALS), insurance: false };
    return [
      bookingReference(index),
      { ...seat, ...choices, passenger: people[index] ?? '', flexible: true },
    ] as const;
  });
  const help = {
    Meals: "A meal is changed on its booking's page, which shows the meal on record when it is opened.",
  };
  return { flights: Object.fromEntries(flights), bookings: Object.fromEntries(bookings), help };
}

export const makeRecords = (random: Random, people: string[]): Records => ({
  ...makeOrders(random, people),
  ...makeBookings(random, random.shuffle(people)),
});

/** The records about which something can be decided, by product or by flight. */
export function groupsOf(desk: DeskName, { orders, bookings }: Records): Item[][] {
  const items =
    desk === 'dispatch'
      ? Object.entries(orders).flatMap(([key, { customer, product, status }]) =>
          status === 'Paid' ? { key, person: customer, group: product } : [],
        )
      : Object.entries(bookings).flatMap(([key, { passenger, flight, cancelled }]) =>
          cancelled ? [] : { key, person: passenger, group: flight },
        );
  return [...groupBy(items, ({ group }) => group).values()];
}
