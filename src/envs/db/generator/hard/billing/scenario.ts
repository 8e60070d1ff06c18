import { ORDER_NAMES, TALK_ENDS, TALK_STARTS } from '../../../../../../fixtures/db/message-words.ts';
import { groupBy } from '../../../../../core/group-by.ts';
import type { Random } from '../../../../../core/random.ts';
import { money } from '../../../../kit/money.ts';
import { fill } from '../../../../kit/wording.ts';
import { sum } from '../../template.ts';
import { Unsuitable } from '../shared.ts';
import { listPrice, survivorOf, type NoteKind, type Truth } from './balances.ts';
import { byId, spoken, type Books, type Entry } from './books.ts';
import { HEAD, PRICE_STEP } from './trade.ts';

export type Message = Entry<'messages'>;

export type Words = Record<string, string | number>;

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

/** A request or a report, with all that was later said of it. */
export interface Story {
  truth: Truth;
  /** What a misreading would take for the truth. */
  mistakes: Truth[];
  /** For the reference: which message has the figure for which line or customer. */
  notes: [kind: NoteKind, target: number, message: Message][];
  evidence(): string;
}

export type Mechanism = (scenario: Scenario) => Planted;

const ORDINALS = 'first second third fourth fifth sixth'.split(' ');

/** The books while mechanisms are planted in them. */
export class Scenario {
  readonly sales: Sale[];
  /** Those who never have a say in finance. */
  readonly clerks: number[];
  /** The transfers that the bank kept, each under its true payer. */
  readonly banked: Entry<'payments'>[];
  /** Each customer's true orders. */
  readonly #placed: Map<number, Entry<'orders'>[]>;
  readonly #lines: Map<Entry<'orders'>, Sale[]>;
  readonly #cited = new Map<Message, Message>();
  readonly #claimed = new Set<unknown>();
  readonly #parents = new Map<Message, Message>();

  constructor(
    readonly books: Books,
    readonly random: Random,
  ) {
    const sentOf = groupBy(books.dispatches, ({ line_id }) => line_id);
    const returned = new Set(books.returns.map(({ line_id }) => byId(books.order_lines, line_id).order_id));
    this.sales = books.order_lines.map((line) => {
      const order = byId(books.orders, line.order_id);
      const sent = sentOf.get(line.id) ?? [];
      const price = listPrice(books, line.product_id, order.placed);
      const units = sum(sent, ({ quantity }) => quantity);
      return { order, line, sent, units, price, isReturned: returned.has(order.id) };
    });
    this.#lines = groupBy(this.sales, ({ order }) => order);
    this.banked = books.payments.map((payment) => ({ ...payment }));
    this.#placed = groupBy(books.orders, ({ customer_id }) => customer_id);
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
    // A few blind draws mostly find one, and cost far less than a search.
    for (let tries = 0; tries < 20; tries++) {
      const sale = this.random.pick(this.sales);
      if (this.isFree(sale.order) && suits(sale)) return this.take([sale], ({ order }) => order);
    }
    return this.take(this.sales.filter(suits), ({ order }) => order);
  }

  linesOf = ({ order }: Sale): Sale[] => this.#lines.get(order) ?? [];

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

  isMerged = (customer: number): boolean =>
    this.books.mergers.some(({ customer_id, into_id }) => customer === customer_id || customer === into_id);

  wordsFor(sale: Sale): Words {
    const { books, random } = this;
    const { id, customer_id, their_ref } = sale.order;
    const firm = byId(books.customers, customer_id).name;
    const own = this.#placed.get(customer_id) ?? [];
    const earlier = !this.isMerged(customer_id) && own[own.indexOf(sale.order) - 1];
    return {
      firm,
      order:
        earlier && random.chance(0.2)
          ? `the order that ${firm} placed next after no. ${earlier.id}`
          : fill(random.pick(ORDER_NAMES), { id, ref: their_ref }),
      item: byId(books.products, sale.line.product_id).name.toLowerCase(),
      n: random.int(2, Math.min(9, sale.units)),
      sum: money(500 * random.int(8, 90)),
      price: money(this.bargain(sale)),
    };
  }

  /** A wording with `{note}` names the message that it is `about`. Any other is a reply to it. A `rider` among the words follows it. */
  write(day: number, author_id: number, wordings: string[], words: Words = {}, about?: Message): Message {
    const { random } = this;
    const text = fill(random.pick(wordings), { ...words, note: '{note}' });
    const talk = random.chance(0.6) ? `${random.pick(TALK_STARTS)} ${random.pick(TALK_ENDS)}.` : '';
    const tail = words.rider || (random.chance(0.5) ? talk : '');
    const body = tail ? `${text} ${tail}` : `${talk} ${text}`.trim();
    const message = { id: 0, day, author_id, reply_to: null, body };
    this.books.messages.push(message);
    if (about) (text.includes('{note}') ? this.#cited : this.#parents).set(message, about);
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

    const keyOf = ({ author_id, day }: Message): number => day * 100 + author_id;
    const byDay = groupBy(books.messages, keyOf);
    for (const [message, cited] of this.#cited) {
      const peers = byDay.get(keyOf(cited)) ?? [];
      const ordinal = ORDINALS[peers.indexOf(cited)];
      const whose = cited.author_id === message.author_id ? 'my' : `${this.firstName(cited.author_id)}'s`;
      const name = `${whose} ${peers.length > 1 ? `${ordinal} ` : ''}message of ${spoken(cited.day)}`;
      message.body = message.body.replace(
        '{note}',
        ordinal && random.chance(0.7) ? name : `message ${cited.id}`,
      );
    }
  }
}
