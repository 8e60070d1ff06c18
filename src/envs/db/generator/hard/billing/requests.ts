import * as WORDS from '../../../../../../fixtures/db/message-words.ts';
import { listed } from '../../../../../lib/listed.ts';
import { money } from '../../../../kit/money.ts';
import { sum } from '../../template.ts';
import { listPrice } from './balances.ts';
import { spoken } from './books.ts';
import type { Powers } from './powers.ts';
import type { Message, Sale, Scenario, Story, Words } from './scenario.ts';
import { PRICE_STEP } from './trade.ts';

/** Requests and what is said to them. Those that change no balance are answered in just the same ways. */

export const REQUEST_TWISTS = ['counter-offer', 'conditional-yes', 'same-again', 'struck-decision'];

type Kind = keyof typeof WORDS.REQUESTS;

interface Request {
  kind: Kind;
  /** The price in cents, or the percentage. */
  figure: number;
  message: Message;
  /** The message that spells out what is asked. */
  source: Message;
}

interface Decision {
  message: Message;
  grants: boolean;
  /** Cents that are added to the price that was asked. */
  step?: number;
  /** Where it holds for only some of the order's lines. */
  scope?: 'notFirst' | 'lastOnly';
}

export class Requests {
  readonly #asked: Request[] = [];

  constructor(
    private readonly scenario: Scenario,
    private readonly powers: Powers,
  ) {}

  /** Without an `idle` sale, the request is for other terms on an order that nothing else touches. */
  tell(twists: string[], idle?: Sale): Story {
    const { scenario } = this;
    const isConditional = twists.includes('conditional-yes');
    const sale =
      idle ?? scenario.takeSale(({ order }) => !isConditional || !scenario.isMerged(order.customer_id));
    const request = this.#ask(sale, twists, Boolean(idle));
    const { decisions, standing, thread } = this.#decide(request, sale, twists);
    const { kind, source, message } = request;

    const linesOf = ({ scope }: Partial<Decision> = {}): Sale[] =>
      kind === 'price' ? [sale] : scenario.linesOf(sale).slice(scope && (scope === 'notFirst' ? 1 : -1));
    const priceOf = ({ line, order }: Sale, step = 0): number => {
      if (kind !== 'percent') return kind === 'price' ? request.figure + step : 0;
      return (listPrice(scenario.books, line.product_id, order.placed) * (100 - request.figure)) / 100;
    };
    const truthOf = (decision?: Omit<Decision, 'message'>): Story['truth'] =>
      decision?.grants
        ? { prices: linesOf(decision).map((each) => [each.line.id, priceOf(each, decision.step)]) }
        : {};
    const cited = standing?.step ? [source, standing.message] : standing?.grants ? [source] : [];
    return {
      truth: truthOf(standing),
      mistakes: [
        {},
        truthOf({ grants: true }),
        ...decisions.filter(({ step, scope }) => step ?? scope).map(truthOf),
      ],
      notes:
        kind === 'errand' || kind === 'purchase'
          ? []
          : linesOf(standing).flatMap(({ line }) =>
              cited.map((each): Story['notes'][number] => [kind, line.id, each]),
            ),
      evidence: () =>
        `the request in message ${message.id}, on order ${sale.order.id}, ends up ${standing?.grants ? `granted${standing.scope ? ' in part' : ''}` : 'not granted'}, ` +
        `by message${thread.length > 1 ? 's' : ''} ${listed(thread.map(({ id }) => id))} and who had the power then`,
    };
  }

  #ask(sale: Sale, twists: string[], isIdle: boolean): Request {
    const { scenario } = this;
    const { random } = scenario;
    const [day, author] = [sale.order.placed + 1, random.pick(scenario.clerks)];
    const [priced, whole]: [Kind, Kind[]] = isIdle
      ? ['purchase', ['errand']]
      : ['price', ['percent', 'free']];
    const models = twists.includes('same-again')
      ? this.#asked.filter(({ kind, message }) => whole.includes(kind) && message.day < day)
      : [];
    let request: Request;
    if (models.length > 0) {
      const repeats = models.filter(({ message, source }) => message !== source);
      const model = random.pick(repeats.length > 0 && random.chance(0.5) ? repeats : models);
      const message = scenario.write(
        day,
        author,
        WORDS.SAME_REQUESTS,
        scenario.wordsFor(sale),
        model.message,
      );
      request = { ...model, message };
    } else {
      const kind = twists.includes('counter-offer') || random.chance(0.3) ? priced : random.pick(whole);
      const figure = kind === priced ? scenario.bargain(sale) : 5 * random.int(6, 12);
      const words = { ...scenario.wordsFor(sale), price: money(figure), percent: figure };
      const message = scenario.write(day, author, WORDS.REQUESTS[kind], words);
      request = { kind, figure, message, source: message };
    }
    this.#asked.push(request);
    return request;
  }

  #decide(
    { kind, message: asked }: Request,
    sale: Sale,
    twists: string[],
  ): { decisions: Decision[]; standing?: Decision; thread: Message[] } {
    const { scenario, powers } = this;
    const { random } = scenario;
    const thread: Message[] = [];
    const say = (wordings: string[], words: Words = {}, about = asked): Message => {
      const day = (thread.at(-1)?.day ?? asked.day) + (thread.length > 0 ? random.int(2, 9) : 1);
      const speaker = about === asked ? powers.speaker(day, asked.author_id) : scenario.holder(day);
      const message = scenario.write(day, speaker, wordings, words, about);
      thread.push(message);
      return message;
    };
    const counts = ({ author_id, day }: Message): boolean => powers.has(author_id, day);

    const decisions: Decision[] = [];
    if (twists.includes('conditional-yes') && kind !== 'purchase') {
      const { words, isMet } = this.#condition(sale, asked.day + 2);
      decisions.push({ message: say(WORDS.CONDITIONS, words), grants: isMet });
    } else {
      const grants = random.chance(0.65);
      const canNarrow =
        grants && kind !== 'price' && kind !== 'purchase' && scenario.linesOf(sale).length > 1;
      const scope =
        canNarrow && random.chance(0.3) ? random.pick(['notFirst', 'lastOnly'] as const) : undefined;
      const rider = scope ? random.pick(WORDS.RIDERS[scope]) : '';
      decisions.push({ message: say(grants ? WORDS.YES : WORDS.NO, { rider }), grants, scope });
    }
    const isStruck = twists.includes('struck-decision');
    const isCountered = twists.includes('counter-offer') && (kind === 'price' || kind === 'purchase');
    for (
      let more = isCountered || isStruck ? random.int(1, 2) : random.pick([0, 0, 0, 1, 1, 2]);
      more > 0;
      more--
    ) {
      const step = isCountered ? PRICE_STEP * random.int(1, 6) : 0;
      const grants = isCountered || !decisions.at(-1)?.grants;
      const wordings = isCountered ? WORDS.COUNTERS : grants ? WORDS.LATER_YES : WORDS.LATER_NO;
      decisions.push({ message: say(wordings, { step: money(step) }), grants, step });
    }
    // The head of finance aims each strike at the message before it, so an even number of them changes nothing.
    const strikes = Array.from({ length: isStruck ? random.pick([1, 1, 2, 3]) : 0 }, () =>
      say(WORDS.STRIKES, {}, thread.at(-1)),
    );
    const left = strikes.length % 2 === 1 ? decisions.slice(0, -1) : decisions;
    return { decisions, standing: left.findLast(({ message }) => counts(message)), thread };
  }

  /** A sum of transfers that the customer only just reaches, or only just misses. */
  #condition({ order }: Sale, first: number): { words: Words; isMet: boolean } {
    const { random, banked } = this.scenario;
    // The days end before the rows that are hidden from a view begin.
    const last = first + random.int(30, 55);
    const paid = sum(
      banked.filter(
        ({ customer_id, day }) => customer_id === order.customer_id && first <= day && day <= last,
      ),
      ({ amount }) => amount,
    );
    const isMet = paid > 0 && random.chance(0.7);
    const needed = isMet ? paid - 500 * random.int(0, 2) : paid + 500 * random.int(1, paid > 0 ? 9 : 150);
    return { words: { day: spoken(first), last: spoken(last), sum: money(needed) }, isMet };
  }
}
