import type { Item } from '../../../../../../fixtures/browse/office.ts';
import { OFFICE_ROWS } from '../../world/choices.ts';
import { AWAY, BACK, LAST_DAY, PASSED_ON, type Affair, type Channel, type Note } from './affair.ts';

/**
 * Plants a mechanism on a fresh group of records. It gives the evidence, which completes "The agent overlooked that".
 */
type Plant = (affair: Affair, group: [Item, Item, ...Item[]]) => string;

const PLACES = {
  thread: 'the main thread',
  aside: 'another thread',
  older: 'a thread that is listed only on its board',
  Inbox: 'the Inbox',
  Archive: "the mail's Archive",
};

const cite = ({ when, channel }: Note): string => `${when} in ${PLACES[channel]}`;
const early = ({ random }: Affair): number => random.int(2, 4);
const middle = ({ random }: Affair): number => random.int(5, AWAY - 1);
const late = ({ random }: Affair): number => random.int(BACK + 1, LAST_DAY - 3);
const anywhere = ({ random }: Affair): Channel => random.pick(['thread', 'Inbox']);

const overridden =
  (first: Channel, second: Channel): Plant =>
  (affair, [item]) => {
    const [right, wrong] = affair.settle(item);
    affair.rule(item, wrong, middle(affair), first);
    return `a later decision was given on ${cite(affair.rule(item, right, late(affair), second))}`;
  };

/** Someone else contradicts the person in charge, between two days. It `counts` if they then have the say. */
function contradict(
  affair: Affair,
  item: Item,
  author: string,
  days: [number, number],
  counts: boolean,
  channel: Channel,
): string {
  const [right, wrong] = affair.settle(item);
  affair.rule(item, counts ? wrong : right, middle(affair));
  const note = affair.rule(item, counts ? right : wrong, affair.random.int(...days), channel, author);
  return `${author} ${counts ? 'had the say' : 'had no say'} when writing on ${cite(note)}`;
}

/** A decision that overrides another, and is then taken back. */
function retract(affair: Affair, item: Item, first: string, second: string): Note {
  affair.rule(item, first, early(affair));
  const { when } = affair.rule(item, second, middle(affair));
  return affair.say('retract', { when }, late(affair), anywhere(affair));
}

export const PLANTS: Record<string, Plant> = {
  'later-mail': overridden('thread', 'Inbox'),
  'later-post': overridden('Inbox', 'thread'),
  archived: overridden('thread', 'Archive'),
  'other-thread': overridden('thread', 'aside'),
  'older-thread': overridden('thread', 'older'),
  retracted: (affair, [item]) =>
    `a decision was taken back on ${cite(retract(affair, item, ...affair.settle(item)))}`,
  reinstated(affair, [item]) {
    const [right, wrong] = affair.settle(item);
    const { when } = retract(affair, item, wrong, right);
    const note = affair.say('retract', { when }, LAST_DAY - affair.random.int(0, 2), anywhere(affair));
    return `the taking back of a decision was itself taken back on ${cite(note)}`;
  },
  misnamed(affair, [named, meant]) {
    const [right] = affair.settle(meant, true);
    affair.settle(named, false);
    const { when } = affair.rule(named, right, middle(affair));
    const note = affair.say('meant', { when, what: affair.name(meant) }, late(affair), anywhere(affair));
    return `a decision had named the wrong record, as was said on ${cite(note)}`;
  },
  'no-say': (affair, [item]) =>
    contradict(affair, item, affair.random.pick(affair.colleagues), [AWAY + 1, BACK - 1], false, 'thread'),
  lookalike: (affair, [item]) =>
    contradict(affair, item, affair.lookalike, [BACK + 1, LAST_DAY], false, 'thread'),
  deputy: (affair, [item]) =>
    contradict(affair, item, affair.deputy, [AWAY + 1, PASSED_ON - 1], true, 'Inbox'),
  lapsed: (affair, [item]) => contradict(affair, item, affair.deputy, [BACK + 1, BACK + 2], false, 'thread'),
  'second-deputy'(affair, [item]) {
    affair.say('handover', { who: affair.second }, PASSED_ON, 'Inbox', affair.deputy);
    return contradict(affair, item, affair.second, [PASSED_ON + 1, BACK - 1], true, anywhere(affair));
  },
  exception(affair, [item, ...rest]) {
    const [right, wrong] = affair.settle(item, false);
    for (const { key } of rest) affair.wanted.set(key, wrong);
    const first = affair.ruleGroup(item, wrong, middle(affair));
    return `the decision on a whole group of ${cite(first)} got an exception on ${cite(affair.rule(item, right, late(affair), anywhere(affair)))}`;
  },
  swept(affair, [item, ...rest]) {
    const [right, wrong] = affair.settle(item);
    for (const { key } of rest) affair.wanted.set(key, right);
    affair.rule(item, wrong, middle(affair));
    return `a later decision on a whole group was given on ${cite(affair.ruleGroup(item, right, late(affair)))}`;
  },
  follows(affair, [item, model]) {
    const [right, wrong] = affair.settle(item);
    affair.wanted.set(model.key, right);
    affair.rule(model, wrong, early(affair));
    const note = affair.say('alike', { what: affair.name(item), model: affair.name(model) }, middle(affair));
    affair.rule(model, right, late(affair), anywhere(affair));
    return `one record follows another by the words of ${cite(note)}, and that other was decided anew`;
  },
  proviso(affair, [item]) {
    const { random, desk, records } = affair;
    const [right, wrong] = affair.settle(item);
    const holds = random.chance(0.5);
    const status = desk === 'dispatch' ? 'Cancelled' : 'Refunded';
    const candidates: [string, boolean][] =
      desk === 'dispatch'
        ? Object.entries(records.bookings).map(([key, { cancelled }]) => [
            `booking ${key} in Skylark`,
            cancelled,
          ])
        : Object.entries(records.orders)
            .reverse()
            .map(([key, order]) => [`order ${key} in Stockroom`, order.status === status]);
    const fitting = candidates.filter(([, has]) => has === holds);
    const near = fitting.filter((one) => candidates.indexOf(one) < 2 * OFFICE_ROWS);
    const [record] = random.pick(near.length > 0 ? near : fitting);
    affair.rule(item, holds ? wrong : right, middle(affair));
    const slots = { record, status, what: affair.name(item), fate: affair.put(holds ? right : wrong) };
    return `the decision of ${cite(affair.say('proviso', slots, late(affair)))} turns on ${record}, which is ${holds ? '' : 'not '}${status.toLowerCase()}`;
  },
  'lost-save'(affair, [item]) {
    affair.rule(item, affair.settle(item, true)[0], late(affair));
    affair.lostSaves[item.key] = true;
    return 'the site reported a change as made and lost it, as the record shows when it is looked at again';
  },
};
