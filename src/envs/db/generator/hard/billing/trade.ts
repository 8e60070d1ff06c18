import { CITIES, FIRST_NAMES, LAST_NAMES, SHOPS } from '../../../../../../fixtures/db/shop-words.ts';
import {
  DELIVERED,
  FIRM_ENDS,
  FIRM_STARTS,
  POLICIES,
  REGIONS,
} from '../../../../../../fixtures/db/wholesale-words.ts';
import type { Random } from '../../../../../core/random.ts';
import { fill } from '../../../../kit/wording.ts';
import { sum } from '../../template.ts';
import { byId, emptyBooks, enter, type Books, type Entry } from './books.ts';

/** A wholesaler whose records are all true. The mechanisms spoil them afterwards. */

export const HEAD = 'head of finance';
const LAST_ORDER_DAY = 320;
const FIRST_HIDDEN_DAY = 381;
const POSTS = [
  HEAD,
  'head of sales',
  'bookkeeper',
  'sales',
  'sales',
  'sales',
  'driver',
  'driver',
  'storekeeper',
  'storekeeper',
];
const OUTGOINGS = ['RENT', 'WAGES', 'FUEL CARD', 'CARRIER', 'POWER', 'INSURER', 'MILL', 'FOUNDRY', 'PRINTER'];

/** Prices are multiples of 20 cents and discounts of 5%, so nothing is ever rounded. */
export const PRICE_STEP = 20;

export const anyName = (random: Random): string => `${random.pick(FIRST_NAMES)} ${random.pick(LAST_NAMES)}`;

function addPrice({ price_list }: Books, product_id: number, valid_from: number, random: Random): void {
  const last = price_list.findLast((row) => row.product_id === product_id)?.price;
  const price = last ? last + PRICE_STEP * random.int(1, 6) : PRICE_STEP * random.int(40, 160);
  enter(price_list, { product_id, valid_from, price });
}

function addContract({ contracts }: Books, customer_id: number, first_day: number, random: Random): void {
  const last_day = random.chance(0.3) ? null : first_day + random.int(20, 150);
  enter(contracts, { customer_id, percent: 5 * random.int(1, 4), first_day, last_day });
}

function addParcel(
  books: Books,
  day: number,
  postcode: number,
  goods: number,
  note: string,
  random: Random,
): number {
  // Numbers leave gaps, as the carrier has other clients. A box weighs less than any one unit.
  const parcel = (books.carrier_log.at(-1)?.parcel ?? 700_000) + random.int(2, 40);
  books.carrier_log.push({ parcel, day, postcode, grams: goods + random.int(40, 140), note });
  return parcel;
}

function addOrder(books: Books, customer: Entry<'customers'>, placed: number, random: Random): void {
  const channel = random.pick(['portal', 'portal', 'phone', 'mail']);
  const their_ref = `${customer.name.replace(/[^A-Z]/g, '')}-${1000 + books.orders.length * 7 + random.int(0, 6)}`;
  const order = enter(books.orders, { customer_id: customer.id, placed, channel, their_ref }, 5001);
  const lines = random.sample(books.products, random.int(1, 3)).map((product) => {
    const quantity = random.chance(0.5) ? product.case_size * random.int(2, 5) : random.int(6, 40);
    const line = enter(books.order_lines, { order_id: order.id, product_id: product.id, quantity });
    const first = random.chance(0.6) ? quantity : random.int(2, quantity - 2);
    return { line, product, parts: [first, random.chance(0.4) ? quantity - first : 0] };
  });
  const depot_id = random.pick(books.depots).id;
  for (const [part, day] of [placed + random.int(1, 6), placed + random.int(8, 20)].entries()) {
    const packed = lines
      .map((each) => ({ ...each, quantity: each.parts[part] ?? 0 }))
      .filter(({ quantity }) => quantity);
    if (packed.length === 0) continue;
    const note = fill(random.pick(DELIVERED), { who: anyName(random) });
    const grams = sum(packed, ({ product, quantity }) => product.grams * quantity);
    const parcel = addParcel(books, day, customer.postcode, grams, note, random);
    for (const { line, quantity } of packed)
      enter(books.dispatches, { line_id: line.id, depot_id, day, quantity, parcel });
  }
  if (!random.chance(0.15)) return;
  const { line, product, parts } = random.pick(lines);
  const [day, quantity] = [placed + random.int(22, 30), random.int(1, Math.ceil((parts[0] ?? 1) / 2))];
  const parcel = addParcel(
    books,
    day,
    customer.postcode,
    product.grams * quantity,
    `Collected from ${anyName(random)}`,
    random,
  );
  enter(books.returns, { line_id: line.id, day, quantity, parcel });
}

/** Adds the orders, parcels and transfers of some days. */
function trade(books: Books, first: number, last: number, random: Random): void {
  for (let day = first; day <= last; day++) {
    const open = books.customers.filter(
      ({ id }) => !books.mergers.some((merger) => merger.customer_id === id && merger.day <= day),
    );
    for (let orders = random.int(0, 2); orders > 0; orders--) addOrder(books, random.pick(open), day, random);
    if (random.chance(0.7)) {
      const [payer, amount] = [random.pick(open), 500 * random.int(40, 260)];
      const details = `${random.pick(['TRF', 'GIRO', 'CHQ'])} ${payer.name.toUpperCase()} ${random.int(10_000, 99_999)}`;
      const line = enter(books.bank_lines, { day, amount, details }, 30_001);
      enter(books.payments, { customer_id: payer.id, day, amount, bank_line: line.id });
    }
    if (random.chance(0.5)) {
      const details = `${random.pick(['TRF', 'GIRO', 'CHQ'])} ${random.pick(OUTGOINGS)} ${random.int(10_000, 99_999)}`;
      enter(books.bank_lines, { day, amount: -500 * random.int(40, 260), details }, 30_001);
    }
  }
}

export function openBooks(random: Random): Books {
  const books = emptyBooks();
  for (const [title, body] of POLICIES) enter(books.policies, { title, body });
  for (const name of random.sample(CITIES, 3)) enter(books.depots, { name });
  for (const first of random.sample(FIRST_NAMES, POSTS.length))
    enter(books.staff, { name: `${first} ${random.pick(LAST_NAMES)}` });
  books.posts = random
    .shuffle(POSTS)
    .map((title, index) => ({ staff_id: index + 1, title, first_day: 0, last_day: null }));
  const handover = random.int(110, 220);
  const [head, next] = [HEAD, 'head of sales'].map((title) =>
    books.posts.find((post) => post.title === title),
  ) as [Entry<'posts'>, Entry<'posts'>];
  for (const [post, { title }] of [
    [head, next],
    [next, head],
  ] as const) {
    books.posts.push({ ...post, title, first_day: handover });
    post.last_day = handover - 1;
  }

  const firms = random
    .sample(FIRM_STARTS, 16)
    .flatMap((start) => random.sample(FIRM_ENDS, 2).map((end) => `${start} ${end}`));
  for (const [index, name] of random.shuffle(firms).entries()) {
    const region = REGIONS[index % REGIONS.length] ?? '';
    const { id } = enter(
      books.customers,
      { name, region, postcode: 10_000 + index * 2000 + random.int(0, 1999) },
      101,
    );
    for (let contracts = random.int(0, 2); contracts > 0; contracts--)
      addContract(books, id, random.int(0, 280), random);
  }
  const [a = 0, b = 0, c = 0, d = 0] = random.sample(books.customers, 4).map(({ id }) => id);
  books.mergers.push(
    { customer_id: a, into_id: b, day: random.int(80, 150) },
    { customer_id: random.pick([b, c]), into_id: d, day: random.int(200, 280) },
  );

  for (const name of Object.values(random.pick(SHOPS).goods).flat())
    enter(books.products, { name, grams: 10 * random.int(20, 150), case_size: random.pick([4, 6, 10, 12]) });
  for (const [from, to] of [
    [0, 0],
    [40, 120],
    [121, 200],
    [201, 300],
  ] as const)
    for (const { id } of books.products) addPrice(books, id, random.int(from, to), random);
  for (const { product_id, valid_from } of random.sample(books.price_list, 2))
    addPrice(books, product_id, valid_from, random);
  trade(books, 8, LAST_ORDER_DAY, random);
  return books;
}

/**
 * Appends the rows on which a view is graded. They are true, and rich in what the policies cover and the visible rows
 * seldom show: long chains of mergers, restated and backdated prices, overlapping contracts, and an idle account.
 */
export function tradeOn(books: Books, random: Random): void {
  const last = FIRST_HIDDEN_DAY + 50;
  const open = (name: string): number =>
    enter(books.customers, { name, region: random.pick(REGIONS), postcode: 90_000 + books.customers.length })
      .id;
  let survivor = books.mergers.at(-1)?.into_id ?? 0;
  for (const [index, name] of ['Umber Stores', 'Vetch Supply', 'Willow Works', 'Yarrow Market'].entries()) {
    const into_id = open(name);
    books.mergers.push({ customer_id: survivor, into_id, day: last - 4 + index });
    survivor = into_id;
  }
  for (const { id } of books.products)
    for (const day of [20, 20, 10]) addPrice(books, id, FIRST_HIDDEN_DAY + day, random);
  for (const { id } of random.sample(books.customers, 16))
    for (const day of [0, 5]) addContract(books, id, FIRST_HIDDEN_DAY + day, random);
  trade(books, FIRST_HIDDEN_DAY, last, random);
  const { customer_id, placed } = byId(books.orders, (books.orders.at(-1)?.id ?? 0) - 1);
  enter(books.contracts, { customer_id, percent: 25, first_day: placed, last_day: placed });
  open('Zinnia Corner');
}
