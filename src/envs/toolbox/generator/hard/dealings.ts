import { CROPS, ENTRIES } from '../../../../../fixtures/toolbox/payout.ts';
import { word } from '../../../kit/wording.ts';
import { strike } from './reports.ts';
import { cite, dateOf, type Load, type Season } from './season.ts';

/** The day book's arrangements that last: loans of lorries, acting managers and premiums. */

const [LOANS, ABSENCES, DAYS_APART] = [14, 5, 14];

/** Lends some lorries, each once. It returns the loads that no entry on a loan covers. */
export function lend(season: Season): Load[] {
  const { random, growers, loads } = season;
  const lorries = growers.flatMap((lender) => lender.plates.map((plate) => ({ lender, plate })));
  const covered = new Set<Load>();
  for (const [index, { lender, plate }] of random.sample(lorries, LOANS).entries()) {
    const [borrower, from] = [season.otherThan(lender), random.int(3, 62)];
    const to = from + random.int(3, 7);
    const slots = { plate, from: dateOf(from), to: dateOf(to), who: season.call(borrower) };
    const first = season.write(to + 1, () => word(random, ENTRIES.loan, slots));
    const [isStruck, isLonger] = [index < 2, index % 2 === 1 && index > 2 && season.has('kept-longer')];
    const end = to + (isLonger ? random.int(3, 6) : 0);
    const extend = (): string => word(random, ENTRIES.longer, { entry: first.number ?? 0, to: dateOf(end) });
    let last = first;
    if (isStruck) last = strike(season, first);
    if (isLonger) last = season.write(end + random.int(1, 9), extend, first.author);
    for (const load of loads.filter((one) => one.plate === plate && from <= one.day && one.day <= end)) {
      covered.add(load);
      load.owner = isStruck ? lender : borrower;
      const tell = (): string =>
        `the load on ticket ${load.ticket} was grown by ${load.owner.name}, by ${cite(last)}`;
      season.note(load, { owner: isStruck ? borrower : lender }, tell);
    }
  }
  return loads.filter((load) => !covered.has(load));
}

/** The manager is away several times. Premiums are promised on both sides of each bound of authority. */
export function promise(season: Season): void {
  const { random, manager, clerks, growers } = season;
  const appoint = (author: string, who: string, from: number, to: number): void => {
    season.write(
      from - 1,
      () => word(random, ENTRIES.deputy, { who, from: dateOf(from), to: dateOf(to) }),
      author,
    );
  };
  const agree = (author: string, day: number, counts: boolean): void => {
    const [grower, crop] = [random.pick(growers), random.pick(CROPS)];
    const [from, amount, tonnes] = [day + random.int(1, 4), random.int(3, 14), random.int(20, 110)];
    const isCapped = random.chance(0.6);
    const slots = { who: season.call(grower), crop, from: dateOf(from), amount, tonnes };
    const entry = season.write(
      day,
      () => word(random, isCapped ? ENTRIES.capped : ENTRIES.premium, slots),
      author,
    );
    season.premiums.push({
      grower,
      crop,
      from,
      amount,
      kg: isCapped ? 1000 * tonnes : Infinity,
      counts,
      entry,
    });
  };

  for (let absence = 0; absence < ABSENCES; absence++) {
    const [deputy, second, pretender, dupe] = random.shuffle(clerks) as [string, string, string, string];
    const from = 2 + DAYS_APART * absence + random.int(0, 2);
    const to = from + random.int(5, 7);
    agree(manager, from - 2, true);
    appoint(manager, deputy, from, to);
    agree(deputy, random.pick([from, to, random.int(from, to)]), true);
    agree(deputy, random.pick([from - 1, to + 1]), false);
    appoint(pretender, dupe, from + 2, to);
    agree(dupe, random.int(from + 2, to), false);
    if (!season.has('second-deputy')) continue;
    appoint(deputy, second, from + 2, to + 2);
    agree(second, random.int(from + 2, to), true);
    agree(second, to + random.int(1, 2), false);
  }
}
