import * as WORDS from '../../../../../../fixtures/db/wholesale-words.ts';
import { money } from './books.ts';
import type { Mechanism, Message, Sale, Scenario } from './scenario.ts';
import { ask, calmSale, reply, returnTo, spoken, type Request } from './threads.ts';
import { PRICE_STEP } from './trade.ts';

/** The mechanisms whose evidence is in the messages, and the messages among which it lies. */

const [CHATTER, ERRANDS, NEAR_MISSES] = [1400, 330, 6];

/** SQL for the amount or the count that a message gives. */
const AMOUNT = "REGEXP_SUBSTR(body, '[0-9]+[.][0-9]{2}')";
const COUNT = "REGEXP_SUBSTR(body, '[0-9]+(?= of the )')";
const RECOUNT = "REGEXP_SUBSTR(body, '(?<=be |that |was )[0-9]+([.][0-9]{2})?(?=[.,])')";

const notePrice = ({ line }: Sale, { id }: Message): string =>
  `INSERT INTO fix_prices SELECT ${line.id}, ${AMOUNT}, id FROM messages WHERE id = ${id}`;

/** A report whose figure may be corrected weeks later. It gives the message that has the true figure. */
function report(
  scenario: Scenario,
  sale: Sale,
  wordings: string[],
  figure: string,
  slip: string,
): { first: Message; last: Message } {
  const { random } = scenario;
  const day = sale.order.placed + random.int(22, 28);
  const [author, isCorrected] = [scenario.takeClerk(day), random.chance(0.6)];
  const said = isCorrected ? slip : figure;
  const words = { ...scenario.wordsFor(sale), n: said, sum: said, figure, day: spoken(day) };
  const first = scenario.write(day, author, wordings, words);
  return {
    first,
    last: isCorrected ? scenario.write(day + random.int(5, 15), author, WORDS.RECOUNTS, words) : first,
  };
}

const cite = ({ first, last }: { first: Message; last: Message }): string =>
  first === last ? `message ${first.id}` : `message ${first.id}, corrected in ${last.id}`;

function handedOver(
  scenario: Scenario,
  sale: Sale,
  wordings: string[],
  most: number,
  sign: number,
): ReturnType<Mechanism> {
  const [units = 0, slip] = scenario.random.sample(
    [2, 3, 4, 5, 6, 7, 8, 9].filter((each) => each <= most),
    2,
  );
  const told = report(scenario, sale, wordings, String(units), String(slip));
  return {
    truth: { units: [[sale.line.id, sign * units]] },
    sql: () =>
      `INSERT INTO fix_units SELECT ${sale.line.id}, ${sign} * ${told.first === told.last ? COUNT : RECOUNT} FROM messages WHERE id = ${told.last.id}`,
    evidence: () =>
      `${units} units of order ${sale.order.id} were handed ${sign > 0 ? 'over' : 'back'} in person (${cite(told)})`,
  };
}

export const IN_MESSAGES: Record<string, Mechanism> = {
  'counter-offer'(scenario) {
    const request = ask(scenario, WORDS.PRICE_REQUESTS);
    const price = request.price + PRICE_STEP * scenario.random.int(1, 4);
    const answer = reply(scenario, request, WORDS.COUNTERS, undefined, price);
    return {
      truth: { prices: [[request.sale.line.id, price]] },
      sql: () => notePrice(request.sale, answer),
      evidence: () =>
        `the head of finance set a price on order ${request.sale.order.id} (message ${answer.id}, in reply to ${request.message.id})`,
    };
  },

  'revised-decision'(scenario) {
    const { random } = scenario;
    const request = ask(scenario, WORDS.PRICE_REQUESTS, calmSale(scenario));
    reply(scenario, request, WORDS.YES);
    const [interim = 0, price = 0] = random
      .sample([1, 2, 3, 4], 2)
      .map((steps) => request.price + PRICE_STEP * steps);
    if (random.chance(0.5)) returnTo(scenario, request, WORDS.REVISIONS, random.int(4, 12), interim);
    const last = returnTo(scenario, request, WORDS.REVISIONS, random.int(14, 28), price);
    const { line, order } = request.sale;
    return {
      truth: { prices: [[line.id, price]] },
      sql: () => notePrice(request.sale, last),
      evidence: () =>
        `a price on order ${order.id} was asked for in message ${request.message.id}, granted, and last changed in message ${last.id}`,
    };
  },

  'waived-order'(scenario) {
    const request = ask(scenario, WORDS.WAIVER_REQUESTS);
    const answer = reply(scenario, request, WORDS.YES);
    const { id } = request.sale.order;
    return {
      truth: {
        prices: scenario.sales.filter(({ order }) => order.id === id).map(({ line }) => [line.id, 0]),
      },
      sql: () => `INSERT INTO fix_prices SELECT id, 0, ${answer.id} FROM order_lines WHERE order_id = ${id}`,
      evidence: () =>
        `the head of finance made order ${id} free (message ${answer.id}, in reply to ${request.message.id})`,
    };
  },

  'stand-in'(scenario) {
    const { random } = scenario;
    const request = ask(
      scenario,
      WORDS.PRICE_REQUESTS,
      scenario.takeSale(
        ({ order: { placed } }) =>
          placed > 30 && scenario.holder(placed - 20) === scenario.holder(placed + 20),
      ),
    );
    const { day, author_id } = request.message;
    const deputy = random.pick(scenario.clerks.filter((clerk) => clerk !== author_id));
    const [first, last] = [day - random.int(2, 8), day + 1];
    const words = { deputy: scenario.firstName(deputy), day: spoken(first), last: spoken(last) };
    const notice = scenario.write(first - random.int(2, 9), scenario.holder(first), WORDS.STAND_INS, words);
    const answer = reply(scenario, request, WORDS.YES, deputy);
    const late = ask(
      scenario,
      WORDS.PRICE_REQUESTS,
      scenario.takeSale(({ order }) => order.placed >= day && order.placed < day + 12),
    );
    if (late.message.author_id !== deputy) reply(scenario, late, WORDS.YES, deputy);
    return {
      truth: { prices: [[request.sale.line.id, request.price]] },
      sql: () => notePrice(request.sale, request.message),
      evidence: () =>
        `a stand-in, named in message ${notice.id}, granted a price on order ${request.sale.order.id} (message ${answer.id})`,
    };
  },

  'cash-in-hand'(scenario) {
    const sale = scenario.takeSale();
    const cents = 500 * scenario.random.int(20, 90);
    const told = report(
      scenario,
      sale,
      WORDS.CASH,
      money(cents),
      money(cents + 500 * scenario.random.pick([-9, -4, 2, 18])),
    );
    const customer = sale.order.customer_id;
    return {
      truth: { paid: [[customer, cents]] },
      sql: () =>
        `INSERT INTO fix_paid SELECT ${customer}, ${AMOUNT} FROM messages WHERE id = ${told.last.id}`,
      evidence: () => `customer ${customer} paid ${money(cents)} in cash (${cite(told)})`,
    };
  },

  'handed-over'(scenario) {
    const sale = scenario.takeSale(({ line, units }) => line.quantity - units >= 4);
    return handedOver(scenario, sale, WORDS.PICKUPS, sale.line.quantity - sale.units, 1);
  },

  'handed-back'(scenario) {
    const sale = scenario.takeSale(({ units, isReturned }) => units >= 6 && !isReturned);
    return handedOver(scenario, sale, WORDS.HAND_BACKS, sale.units, -1);
  },
};

/** Writes all that changes no balance: requests that were refused, withdrawn or granted without the power, and talk. */
export function writeRest(scenario: Scenario): void {
  const { random } = scenario;
  const anyRequest = (sale?: Sale): Request =>
    ask(scenario, random.pick([WORDS.PRICE_REQUESTS, WORDS.WAIVER_REQUESTS]), sale);
  for (let round = 0; round < NEAR_MISSES; round++) {
    const withdrawn = anyRequest(calmSale(scenario));
    reply(scenario, withdrawn, WORDS.YES);
    returnTo(scenario, withdrawn, WORDS.WITHDRAWALS, random.int(5, 28));
    const powerless = anyRequest();
    reply(scenario, powerless, WORDS.YES, scenario.holder(powerless.message.day + 1, 'head of sales'));
    for (const refused of [anyRequest(), anyRequest(), anyRequest()]) reply(scenario, refused, WORDS.NO);
  }
  const untouched = scenario.sales.filter(({ order }) => scenario.isFree(order));
  for (let index = 0; index < CHATTER + ERRANDS; index++) {
    const sale = random.pick(untouched);
    const isErrand = index < ERRANDS;
    const day = sale.order.placed + (isErrand ? 1 : random.int(7, 30));
    const author = random.pick(isErrand ? scenario.clerks : scenario.books.staff.map(({ id }) => id));
    if (!scenario.isFree(`${author} ${day}`)) continue;
    const message = scenario.write(
      day,
      author,
      isErrand ? WORDS.ERRANDS : WORDS.CHATTER,
      scenario.wordsFor(sale),
    );
    if (isErrand) reply(scenario, { message }, random.chance(0.7) ? WORDS.YES : WORDS.NO);
  }
}
