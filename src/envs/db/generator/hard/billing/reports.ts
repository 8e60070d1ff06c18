import * as WORDS from '../../../../../../fixtures/db/message-words.ts';
import { listed } from '../../../../../lib/listed.ts';
import { money } from '../../../../kit/money.ts';
import { fill } from '../../../../kit/wording.ts';
import type { Truth } from './balances.ts';
import type { Message, Sale, Scenario, Story, Words } from './scenario.ts';

/** What staff say that they did, and how they go back on it. Deeds that change no balance are told in just the same ways. */

export const REPORT_TWISTS = ['done-later', 'same-deed', 'other-firm', 'struck-report'];

type Kind = keyof typeof WORDS.DEEDS;

/** What a report says after some of its messages. */
interface Version {
  isDone: boolean;
  customer: number;
  /** Cents or units. */
  figure: number;
  /** The message that has the figure. */
  source: Message;
}

const isMoney = (kind: Kind): boolean => kind === 'cash' || kind === 'money';

/** The most units that can have changed hands. */
const roomOf = (kind: Kind, { line, units, isReturned }: Sale): number =>
  kind === 'over' ? line.quantity - units : kind === 'back' && isReturned ? 0 : units;

function truthOf(kind: Kind, { line }: Sale, { isDone, customer, figure }: Version): Truth {
  if (!isDone) return {};
  if (kind === 'cash') return { paid: [[customer, figure]] };
  return { units: [[line.id, kind === 'over' ? figure : -figure]] };
}

export class Reports {
  /** First messages that nobody went back on, which a later report may point to. */
  readonly #models: { kind: Kind; message: Message }[] = [];

  constructor(private readonly scenario: Scenario) {}

  /** Without an `idle` sale, the deed is one that changes a balance. */
  tell(twists: string[], idle?: Sale): Story {
    const { scenario } = this;
    const { random } = scenario;
    const kinds: [Kind, ...Kind[]] = idle ? ['money', 'goods'] : ['cash', 'over', 'back'];
    const kind = twists.includes('other-firm') || (idle && idle.units < 4) ? kinds[0] : random.pick(kinds);
    const sale = idle ?? scenario.takeSale((each) => isMoney(kind) || roomOf(kind, each) >= 4);
    const { versions, thread } = this.#write(kind, sale, twists);
    const last = versions.at(-1) as Version;
    const target = kind === 'cash' ? last.customer : sale.line.id;
    const what = isMoney(kind)
      ? `customer ${last.customer} paid ${last.isDone ? money(last.figure) : 'nothing'} in cash`
      : `${last.isDone ? last.figure : 'no'} units of order ${sale.order.id} were handed ${kind} in person`;
    return {
      truth: truthOf(kind, sale, last),
      mistakes: [{}, ...versions.map((version) => truthOf(kind, sale, { ...version, isDone: true }))],
      notes: last.isDone && kind !== 'money' && kind !== 'goods' ? [[kind, target, last.source]] : [],
      evidence: () =>
        `${what}, by message${thread.length > 1 ? 's' : ''} ${listed(thread.map(({ id }) => id))}`,
    };
  }

  #write(kind: Kind, sale: Sale, twists: string[]): { versions: Version[]; thread: Message[] } {
    const { scenario } = this;
    const { random } = scenario;
    const author = random.pick(scenario.clerks);
    const start = sale.order.placed + random.int(22, 28);
    const figure = isMoney(kind) ? 500 * random.int(20, 90) : random.int(2, roomOf(kind, sale));
    const words = { ...scenario.wordsFor(sale), sum: money(figure), n: figure };
    const models = twists.includes('same-deed')
      ? this.#models.filter((each) => each.kind === kind && each.message.day < start)
      : [];
    const model = models.length > 0 ? random.pick(models.slice(-6)) : undefined;
    const isDone = Boolean(model) || (!twists.includes('done-later') && random.chance(0.8));
    const details = isMoney(kind) ? '{firm} and {sum}' : '{firm} and {n} units of the {item} on {order}';
    const isReversed = isDone && twists.length === 0 && random.chance(0.15);
    const rider =
      isDone && (isReversed || random.chance(0.15))
        ? random.pick(WORDS.RIDERS[isReversed ? 'reversed' : 'harmless'])
        : '';
    const first = model
      ? scenario.write(
          start,
          author,
          WORDS.SAME_DEEDS,
          { details: fill(details, words), rider },
          model.message,
        )
      : scenario.write(start, author, isDone ? WORDS.DONE : WORDS.UNDONE, {
          deed: fill(random.pick(WORDS.DEEDS[kind]), words),
          rider,
        });

    const thread = [first];
    const versions: Version[] = [{ isDone, customer: sale.order.customer_id, figure, source: first }];
    const now = (): Version => versions.at(-1) as Version;
    const say = (wordings: string[], said: Words = {}, about = first): Message => {
      const day = (thread.at(-1)?.day ?? start) + random.int(1, 6);
      thread.push(scenario.write(day, author, wordings, said, about));
      return thread.at(-1) as Message;
    };

    if (isReversed) return { versions: [{ ...now(), isDone: false }], thread };
    if (!isDone && twists.includes('done-later')) {
      const isCarriedOut = random.chance(0.7);
      if (!isCarriedOut || random.chance(0.3)) say(WORDS.PUT_OFF);
      if (!isCarriedOut) return { versions, thread };
      say(WORDS.CARRIED_OUT);
      versions.push({ ...now(), isDone: true });
    }
    if (isDone && random.chance(0.35)) {
      const other = isMoney(kind)
        ? figure + 500 * random.pick([-9, -4, 2, 18])
        : figure + (figure > 2 ? -1 : 1);
      const source = say(WORDS.RECOUNTS, { figure: isMoney(kind) ? money(other) : `${other} units` });
      versions.push({ ...now(), figure: other, source });
    }
    if (isDone && twists.includes('other-firm')) {
      const { id, name } = random.pick(
        scenario.books.customers.filter(
          (other) => other.id !== now().customer && !scenario.isMerged(other.id),
        ),
      );
      say(WORDS.OTHER_FIRMS, { firm: name });
      versions.push({ ...now(), customer: id });
    }
    // A strike is aimed at the message before it, so it brings back the version before the last.
    for (
      let strikes = twists.includes('struck-report') ? random.pick([1, 1, 2, 3]) : 0;
      strikes > 0;
      strikes--
    ) {
      say(WORDS.STRIKES, {}, thread.at(-1));
      versions.push(versions.at(-2) ?? { ...now(), isDone: false });
    }
    if (thread.length === 1) this.#models.push({ kind, message: first });
    return { versions, thread };
  }
}
