import { CROPS, ENTRIES } from '../../../../../fixtures/toolbox/payout.ts';
import { at } from '../../world/web/facts.ts';
import { dateOf, isIn, weekOf, type Entry, type Grower, type Load, type Season } from './season.ts';

/** Plants a mechanism where it touches a grower. It gives the evidence, to be put in words when all is numbered. */
type Plant = (season: Season, grower: Grower, other: Grower) => () => string;

const cite = ({ number }: Entry): string => `entry ${number} of the day book`;
const bridgeOf = ({ bridge }: Load): string => `the ${bridge === 'N' ? 'north' : 'south'} bridge`;

/** Either grower may be the one who borrows. Each of a lender's two lorries serves one mechanism. */
function lend(season: Season, pair: Grower[], lorry: number, more: number): [Entry, number] {
  const [lender, borrower] = season.random.shuffle(pair) as [Grower, Grower];
  const plate = at(lender.plates, lorry);
  const from = season.random.int(8, 50);
  const to = from + season.random.int(3, 7);
  for (const load of season.loads)
    if (load.plate === plate && from <= load.day && load.day <= to + more) load.owner = borrower;
  const slots = { plate, from: dateOf(from), to: dateOf(to), who: season.call(borrower) };
  return [season.write(to + 1, ENTRIES.loan, () => slots), to + more];
}

const reject = (season: Season, load: Load, day = load.day): Entry =>
  season.write(day + season.random.int(1, 3), ENTRIES.rejected, () => ({ ticket: load.ticket ?? '' }));

const follow = (season: Season, first: Entry, phrase: string, slots: Entry['slots'] = () => ({})): Entry =>
  season.write(
    first.day + season.random.int(8, 16),
    phrase,
    () => ({ entry: first.number ?? 0, ...slots() }),
    first.author,
  );

/** A promise of a premium. It `counts` if its author had the authority on that day. */
export function promise(season: Season, grower: Grower, crop: number, author: string, day: number): Entry {
  const [from, amount, name] = [day + season.random.int(1, 6), season.random.int(3, 14), at(CROPS, crop)];
  const [away, back] = season.leave;
  if (author === season.manager || (author === season.deputy && away <= day && day <= back))
    season.premiums.push({ grower, crop: name, from, amount });
  const slots = { who: season.call(grower), crop: name, from: dateOf(from), amount };
  return season.write(day, ENTRIES.premium, () => slots, author);
}

/** A paper copy of a ticket. Most are of tickets that the export has too. */
export function copy(season: Season, grower: Grower): [Load, Entry] {
  const { drift, clock } = season.faults;
  const load = season.single(grower, (one) => !isIn(one, drift) && !isIn(one, clock));
  const { plate, crop, gross, tare, day } = load;
  const slots = { plate, crop, gross, tare, day: dateOf(day) };
  return [load, season.write(day + 4, ENTRIES.docket, () => ({ ...slots, ticket: load.ticket ?? '' }))];
}

/** These change whose grain a load is, so they are planted first. */
export const LOANS: Record<string, Plant> = {
  lent(season, grower, other) {
    const [entry] = lend(season, [grower, other], 0, 0);
    return () => `a lorry carried the grain of a grower who does not own it, as ${cite(entry)} says`;
  },
  'kept-longer'(season, grower, other) {
    const [first, to] = lend(season, [grower, other], 1, season.random.int(3, 6));
    const entry = follow(season, first, ENTRIES.longer, () => ({ to: dateOf(to) }));
    return () => `the loan of a lorry lasted longer than was first written, as ${cite(entry)} says`;
  },
};

/** These are told in the day book, where other growers have them too. */
export const TOLD: Record<string, Plant> = {
  rejected(season, grower) {
    const load = season.single(grower);
    load.isKept = false;
    const entry = reject(season, load);
    return () => `the load on ticket ${load.ticket} was sent back, as ${cite(entry)} says`;
  },
  reinstated(season, grower) {
    const entry = follow(season, reject(season, season.single(grower)), ENTRIES.undone);
    return () => `the report that a load was sent back is withdrawn in ${cite(entry)}`;
  },
  misnumbered(season, grower, other) {
    const [named, meant] = season.random.shuffle([grower, other]).map((one) => season.single(one)) as [
      Load,
      Load,
    ];
    meant.isKept = false;
    const first = reject(season, named, Math.max(named.day, meant.day));
    const entry = follow(season, first, ENTRIES.meant, () => ({ ticket: meant.ticket ?? '' }));
    return () =>
      `the load that was sent back was ${meant.ticket} and not ${named.ticket}, as ${cite(entry)} says`;
  },
  premium(season, grower) {
    const entry = promise(season, grower, 0, season.manager, season.random.int(5, season.leave[0] - 1));
    return () => `the manager agreed a premium in ${cite(entry)}`;
  },
  deputy(season, grower) {
    const entry = promise(season, grower, 1, season.deputy, season.random.int(...season.leave));
    return () => `the premium in ${cite(entry)} was agreed by someone who was then acting for the manager`;
  },
};

/** Nothing tells of these. They show when one record is held against another. */
export const SILENT: Record<string, Plant> = {
  drift(season, grower) {
    const load = season.single(grower);
    const [from, to] = [load.day - season.random.int(1, 3), load.day + season.random.int(1, 3)];
    season.faults.drift = { bridge: load.bridge, from, to, percent: season.random.pick([95, 105]) };
    return () =>
      `${bridgeOf(load)} weighed 5% wrong from ${dateOf(from)} to ${dateOf(to)}, as its TEST tickets show`;
  },
  clock(season, grower) {
    const load = season.single(grower);
    const [from, to] = [load.day - season.random.int(0, 1), load.day + season.random.int(1, 2)];
    season.faults.clock = { bridge: load.bridge, from, to, shift: season.random.pick([-7, 7]) };
    return () =>
      `the dates on ${bridgeOf(load)} were a week out around ticket ${load.ticket}, as the order of the numbers shows`;
  },
  reweighed(season, grower) {
    const { drift, clock } = season.faults;
    const load = season.single(grower, (one) => isIn(one, drift) || isIn(one, clock));
    season.faults.reweighed = load;
    return () => `the load on ticket ${load.ticket} was weighed again on the other bridge minutes later`;
  },
  resent(season, grower) {
    const { drift, clock } = season.faults;
    const isSound = ({ bridge, day }: Load): boolean =>
      [day, day + 1].every((day) => !isIn({ bridge, day }, drift) && !isIn({ bridge, day }, clock));
    const load = season.single(grower, isSound);
    season.faults.resent = load;
    return () =>
      `${bridgeOf(load)} sent the tickets of ${dateOf(load.day)} again next day, with the same times and weights under new numbers`;
  },
  miskeyed(season, grower, other) {
    const [owner, keyed] = season.random.shuffle([grower, other]) as [Grower, Grower];
    const load = season.single(owner, ({ plate }) => owner.plates.includes(plate));
    load.keyed = keyed;
    return () =>
      `ticket ${load.ticket} was keyed to the wrong account, as its plate and the list of lorries show`;
  },
  missing(season, grower) {
    const [load, entry] = copy(season, grower);
    season.faults.missing = load;
    return () => `ticket ${load.ticket} is missing from the export, and survives in ${cite(entry)}`;
  },
  'copied-price'(season, grower) {
    const load = season.single(grower);
    season.priceOf(load).typed += season.random.pick([-9, 9]);
    return () =>
      `the workbook, though newer, miscopies the bulletin's price of ${load.crop} for the week from ${dateOf(7 * weekOf(load.day))}`;
  },
  'revised-price'(season, grower) {
    const load = season.single(grower);
    season.priceOf(load).settled += season.random.pick([-5, -4, 4, 7]);
    return () =>
      `a later bulletin revised the price of ${load.crop} for the week from ${dateOf(7 * weekOf(load.day))}`;
  },
};
