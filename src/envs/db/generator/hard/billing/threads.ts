import { dateOf, money } from './books.ts';
import type { Message, Sale, Scenario } from './scenario.ts';

/** Requests for other terms, and what is said to them. */

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

export const spoken = (day: number): string =>
  `${Number(dateOf(day).slice(8))} ${MONTHS[Number(dateOf(day).slice(5, 7)) - 1]}`;

export interface Request {
  sale: Sale;
  price: number;
  message: Message;
}

export function ask(
  scenario: Scenario,
  wordings: string[],
  sale = scenario.takeSale(),
  day = sale.order.placed + 1,
): Request {
  const price = scenario.bargain(sale);
  const words = { ...scenario.wordsFor(sale), price: money(price) };
  return { sale, price, message: scenario.write(day, scenario.takeClerk(day), wordings, words) };
}

export function reply(
  scenario: Scenario,
  { message }: Pick<Request, 'message'>,
  wordings: string[],
  author?: number,
  price = 0,
): Message {
  const day = message.day + 1;
  return scenario.write(day, author ?? scenario.holder(day), wordings, { price: money(price) }, message);
}

/** A later word on a request, which is not in its thread. */
export function returnTo(
  scenario: Scenario,
  { message }: Request,
  wordings: string[],
  wait: number,
  price = 0,
): Message {
  const day = message.day + wait;
  const words = {
    asker: scenario.firstName(message.author_id),
    day: spoken(message.day),
    price: money(price),
  };
  return scenario.write(day, scenario.holder(day), wordings, words);
}

/** A sale after which the head of finance stays the same for a month. */
export const calmSale = (scenario: Scenario): Sale =>
  scenario.takeSale(({ order: { placed } }) => scenario.holder(placed) === scenario.holder(placed + 30));
