import { DESKS, type Item } from '../../../../../../fixtures/browse/office.ts';
import { AWAY, BACK, LAST_DAY, PASSED_ON, type Affair, type Channel, type Note } from './affair.ts';

/** A long chain of decisions on a few records, each of which acts on what the earlier ones have left. */

/** By level. A meal takes more steps to look at than an order does to tick. */
const SIZES: Record<number, { moves: number; dispatch: number; meals: number }> = {
  4: { moves: 45, dispatch: 4, meals: 2 },
  5: { moves: 65, dispatch: 5, meals: 3 },
  6: { moves: 85, dispatch: 6, meals: 4 },
};

type Fates = Map<string, string>;

interface Move {
  note: Note;
  counts: boolean;
  /** The new fate of each record that it is about. */
  play(fates: Fates): [key: string, fate: string][];
}

function makeMove(
  affair: Affair,
  pool: Item[],
  day: number,
  channel: Channel,
  author: string,
): Omit<Move, 'counts'> {
  const { random } = affair;
  const says = random.pick(['swap', 'swap', 'swap', 'rotate', 'rotate', 'depends'] as const);
  const ring = random.sample(pool, says === 'rotate' ? 3 : 2);
  const [what = '', second = '', third = ''] = ring.map((item) => affair.name(item));
  const keys = ring.map(({ key }) => key);
  const [test, fate] = [affair.otherThan(''), affair.otherThan('')];
  const otherwise = affair.otherThan(fate);
  const slots = {
    what,
    second,
    third,
    test: affair.put(test),
    fate: affair.put(fate),
    otherwise: affair.put(otherwise),
  };
  return {
    note: affair.say(says, slots, day, channel, author),
    play(fates) {
      const had = keys.map((key) => fates.get(key) ?? '');
      if (says === 'depends') return [[keys[0] ?? '', had[1] === test ? fate : otherwise]];
      return keys.map((key, at) => [key, had[(at + 1) % keys.length] ?? '']);
    },
  };
}

/** Gives each record of the chain its fate. For each, it returns words that complete "The agent overlooked that". */
export function entangle(
  affair: Affair,
  level: number,
  mechanisms: string[],
): { key: string; overlooked: string }[] {
  const { random, desk, boss, deputy, lookalike, colleagues, records } = affair;
  const size = SIZES[level] ?? { moves: 0, dispatch: 0, meals: 0 };
  const pool = Array.from({ length: size[desk] }, () => affair.takeGroup()).flat();
  const channels: Channel[] = [
    'thread',
    'thread',
    'aside',
    ...(mechanisms.includes('older-thread') ? (['older'] as const) : []),
  ];
  const choices = random.shuffle(Object.keys(DESKS[desk].fates));
  const fates: Fates = new Map(pool.map(({ key }, at) => [key, choices[at % choices.length] ?? '']));
  for (const item of pool) affair.rule(item, fates.get(item.key) ?? '', 2);

  /** A later day on which the person in charge is there. */
  const after = (day: number, last: number): number => {
    const later = random.int(day + 1, last);
    return later >= AWAY && later <= BACK ? BACK + 1 : later;
  };
  const moves: Move[] = [];
  for (let count = 0; count < size.moves; count++) {
    const isAway = random.chance(0.2);
    const day = isAway
      ? random.int(AWAY + 1, PASSED_ON - 1)
      : random.pick([random.int(3, AWAY - 1), random.int(BACK + 1, LAST_DAY - 3)]);
    const holder = isAway ? deputy : boss;
    const author = random.chance(0.72) ? holder : random.pick([deputy, lookalike, random.pick(colleagues)]);
    const move = { ...makeMove(affair, pool, day, random.pick(channels), author), counts: author === holder };
    moves.push(move);
    const sequel = (says: 'adopt' | 'retract', { when }: Note, on: number): Note =>
      affair.say(says, { when }, on, random.pick(channels));
    const later = after(day, LAST_DAY - 2);
    if (!move.counts && random.chance(0.4))
      moves.push({ ...move, note: sequel('adopt', move.note, later), counts: true });
    if (author !== boss || !random.chance(0.25)) continue;
    const retraction = sequel('retract', move.note, later);
    move.counts = random.chance(0.3);
    if (move.counts) sequel('retract', retraction, after(later, LAST_DAY));
  }

  const movers = new Map<string, string[]>();
  for (const move of moves
    .filter(({ counts }) => counts)
    .sort((a, b) => a.note.when.localeCompare(b.note.when)))
    for (const [key, fate] of move.play(fates)) {
      fates.set(key, fate);
      movers.set(key, [...(movers.get(key) ?? []), move.note.when]);
    }
  return [...fates].map(([key, fate], at) => {
    affair.wanted.set(key, fate);
    // All bookings but one already have the meal that the chain ends on, which saves clicks and no thought.
    const booking = records.bookings[key];
    if (booking) booking.meal = at === 0 ? affair.otherThan(fate) : fate;
    const last = movers.get(key)?.slice(-2);
    return {
      key,
      overlooked: last
        ? `the chain of decisions ends so, with those of ${last.join(' and ')}`
        : 'no standing message moved it after the decision of 02 June',
    };
  });
}
