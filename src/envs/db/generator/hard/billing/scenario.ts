import { CLOSERS, OPENERS, ORDER_NAMES } from '../../../../../../fixtures/db/wholesale-words.ts';
import type { Random } from '../../../../../core/random.ts';
import { sum } from '../../template.ts';
import { fill, Unsuitable } from '../shared.ts';
import { listPrice, survivorOf, type Truth } from './balances.ts';
import { byId, money, type Books, type Entry } from './books.ts';
import { HEAD, PRICE_STEP } from './trade.ts';

export type Message = Entry<'messages'>;

/** One line of an order, with all that a message may say of it. */
export interface Sale {
  order: Entry<'orders'>;
  line: Entry<'order_lines'>;
  sent: Entry<'dispatches'>[];
  units: number;
  price: number;
  isReturned: boolean;
}

/** What a mechanism has planted. The texts are made late, because messages are numbered last. */
export interface Planted {
  truth: Truth;
  /** The statement with which the reference finds the truth and notes it. */
  sql(): string;
  /** What was overlooked and where it could be seen. It completes "This comes of overlooking that ...". */
  evidence(): string;
}

export type Mechanism = (scenario: Scenario) => Planted;

/** The books while mechanisms are planted in them. */
export class Scenario {
  readonly sales: Sale[];
  /** Those who never have a say in finance. */
  readonly clerks: number[];
  readonly #claimed = new Set<unknown>();
  readonly #parents = new Map<Message, Message>();

  constructor(
    readonly books: Books,
    readonly random: Random,
  ) {
    this.sales = books.order_lines.map((line) => {
      const order = byId(books.orders, line.order_id);
      const sent = books.dispatches.filter(({ line_id }) => line_id === line.id);
      const isReturned = books.returns.some(
        ({ line_id }) => byId(books.order_lines, line_id).order_id === order.id,
      );
      const price = listPrice(books, line.product_id, order.placed);
      return { order, line, sent, units: sum(sent, ({ quantity }) => quantity), price, isReturned };
    });
    this.clerks = books.posts
      .filter(({ title }) => !title.startsWith('head'))
      .map(({ staff_id }) => staff_id);
  }

  isFree = (thing: unknown): boolean => !this.#claimed.has(thing);

  /** One of the items whose key nothing else uses, so that no two stories contradict each other. */
  take<T>(items: T[], keyOf: (item: T) => unknown = (item) => item): T {
    const free = items.filter((item) => this.isFree(keyOf(item)));
    if (free.length === 0) throw new Unsuitable();
    const item = this.random.pick(free);
    this.#claimed.add(keyOf(item));
    return item;
  }

  takeSale(suits: (sale: Sale) => boolean = () => true): Sale {
    return this.take(this.sales.filter(suits), ({ order }) => order);
  }

  /** A clerk who writes nothing else on that day, so that a name and a date identify the message. */
  takeClerk(day: number): number {
    return this.take(this.clerks, (clerk) => `${clerk} ${day}`);
  }

  holder(day: number, title = HEAD): number {
    const post = this.books.posts.find(
      (each) => each.title === title && each.first_day <= day && day <= (each.last_day ?? day),
    );
    return post?.staff_id ?? 0;
  }

  firstName = (staff: number): string => byId(this.books.staff, staff).name.split(' ')[0] ?? '';

  regionOf = (customer: number): string =>
    byId(this.books.customers, survivorOf(this.books, customer)).region;

  /** A price well below any that a contract gives. */
  bargain = ({ price }: Sale): number =>
    PRICE_STEP * Math.floor((price * this.random.int(45, 60)) / 100 / PRICE_STEP);

  wordsFor(sale: Sale): Record<string, string | number> {
    const { books, random } = this;
    return {
      firm: byId(books.customers, sale.order.customer_id).name,
      order: fill(random.pick(ORDER_NAMES), { id: sale.order.id, ref: sale.order.their_ref }),
      item: byId(books.products, sale.line.product_id).name.toLowerCase(),
      n: random.int(2, Math.min(9, sale.units)),
      sum: money(500 * random.int(8, 90)),
      price: money(this.bargain(sale)),
    };
  }

  write(
    day: number,
    author_id: number,
    wordings: string[],
    words: Record<string, string | number> = {},
    parent?: Message,
  ): Message {
    const { random } = this;
    const body = [random.pick(OPENERS), fill(random.pick(wordings), words), random.pick(CLOSERS)]
      .filter(Boolean)
      .join(' ');
    const message = { id: 0, day, author_id, reply_to: null, body };
    this.books.messages.push(message);
    if (parent) this.#parents.set(message, parent);
    return message;
  }

  /** Numbers messages and dispatches by date, so that nothing planted stands out by its id. */
  number(): void {
    const { books, random } = this;
    books.messages = random.shuffle(books.messages).sort((a, b) => a.day - b.day);
    books.dispatches.sort((a, b) => a.day - b.day || a.parcel - b.parcel);
    for (const rows of [books.messages, books.dispatches])
      for (const [index, row] of rows.entries()) row.id = index + 1;
    for (const [reply, { id }] of this.#parents) reply.reply_to = id;
  }
}
