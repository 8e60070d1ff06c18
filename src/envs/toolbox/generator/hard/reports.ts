import {
  CROPS,
  DAYS_AGO,
  ENTRIES,
  GEAR,
  NEAR_MISSES,
  OUTCOMES,
  REFERENCES,
  TROUBLES,
} from '../../../../../fixtures/toolbox/payout.ts';
import { groupBy } from '../../../../core/group-by.ts';
import { word, type Said } from '../../../kit/wording.ts';
import { at } from '../../world/web/facts.ts';
import { cite, dateOf, type Entry, type Grower, type Load, type Season } from './season.ts';

/** The day book's reports on single loads. Those that change nothing have the same forms and sequels as the rest. */

const [REPORTS, REPORTS_A_MECHANISM, IDLE_ENTRIES] = [240, 15, 50];

interface Outcome {
  says: keyof typeof OUTCOMES;
  crop: string;
  owner: Grower;
}

/** A report on one load that is never amended, so that another can lean on it. */
interface Precedent {
  entry: Entry;
  outcome: Outcome;
}

const netOf = ({ gross, tare }: Load): number => gross - tare;

/** Gives a function that points at a load from a later day, in one of the ways that fit no other load. */
function pointer({ random, loads }: Season): (load: Load, today: number) => string {
  const [byDay, byLorry] = [groupBy(loads, ({ day }) => day), groupBy(loads, ({ plate }) => plate)];
  return (load, today) => {
    const { plate, isSole, ticket = '' } = load;
    const [day, ago, trips] = [dateOf(load.day), DAYS_AGO[today - load.day - 1], byLorry.get(plate) ?? []];
    const [before, after] = [-1, 1].map((step) => trips[trips.indexOf(load) + step]);
    const others = (byDay.get(load.day) ?? []).filter((other) => other !== load).map(netOf);
    const ways: [string, Said][] = [[REFERENCES.ticket, { ticket }]];
    if (isSole) ways.push([REFERENCES.dated, { plate, day }]);
    if (isSole && ago) ways.push([REFERENCES.recent, { plate, ago }]);
    if (before) ways.push([REFERENCES.next, { ticket: before.ticket ?? '' }]);
    if (after && after.day < today) ways.push([REFERENCES.previous, { ticket: after.ticket ?? '' }]);
    if (netOf(load) > Math.max(...others)) ways.push([REFERENCES.heaviest, { day }]);
    if (netOf(load) < Math.min(...others)) ways.push([REFERENCES.lightest, { day }]);
    return word(random, ...random.pick(ways)).slice(0, -1);
  };
}

/** What an outcome makes of a load. */
const changeOf = ({ says, crop, owner }: Outcome): Partial<Load> =>
  ({ rejected: { isKept: false }, regraded: { crop }, reassigned: { owner }, idle: {} })[says];

function apply(season: Season, load: Load, outcome: Outcome, entry: Entry): void {
  const { says } = outcome;
  if (says === 'idle') return spare(season, load, outcome, () => `${cite(entry)} changes nothing`);
  const before = { isKept: load.isKept, crop: load.crop, owner: load.owner };
  Object.assign(load, changeOf(outcome));
  season.note(load, before, () => `the load on ticket ${load.ticket} was ${says}, by ${cite(entry)}`);
}

/** Notes that a load only seems to have met with an outcome. */
function spare(season: Season, load: Load, outcome: Outcome, why: () => string): void {
  const instead = outcome.says === 'idle' ? { isKept: false } : changeOf(outcome);
  season.note(load, instead, () => `${why()} for the load on ticket ${load.ticket}`);
}

export function strike(season: Season, first: Entry): Entry {
  const { random } = season;
  const tell = (): string => word(random, ENTRIES.undone, { entry: first.number ?? 0 });
  return season.write(first.day + random.int(2, 14), tell, first.author);
}

/** `free` are the loads of which nothing else in the book tells. */
export function report(season: Season, free: Load[]): void {
  const { random, growers, loads, book } = season;
  const point = pointer(season);
  const byDay = groupBy(loads, ({ day }) => day);
  const supply = random.shuffle(free);
  const subjects = supply.splice(0, REPORTS + REPORTS_A_MECHANISM * season.mechanisms.length);
  const precedents: Precedent[] = [];
  const near = (among: Load[], day: number): Load[] =>
    among.filter((one) => one.day < day && one.day > day - 7);

  function draw(load: Load): Outcome {
    const says = random.pick(['rejected', 'rejected', 'regraded', 'reassigned', 'idle', 'idle'] as const);
    const crop = random.pick(CROPS.filter((other) => other !== load.crop));
    return { says, crop, owner: season.otherThan(load.owner) };
  }
  function verdict(subject: string, { says, crop, owner }: Outcome, load: Load): string {
    const other = random.pick(CROPS.filter((one) => one !== crop && one !== load.shown.crop));
    const outcome = word(random, OUTCOMES[says], { crop, other, who: season.call(owner) });
    return `${subject} ${word(random, TROUBLES)}, and ${outcome}`;
  }
  const tellOne = (name: string, outcome: Outcome, load: Load): string =>
    `${word(random, ENTRIES.single, { load: name })} ${verdict('It', outcome, load)}`;
  function tellTwo(subject: string, other: string, outcome: Outcome, load: Load): string {
    const isFirst = random.chance(0.5);
    const slots = isFirst ? { former: subject, latter: other } : { former: other, latter: subject };
    return `${word(random, ENTRIES.pair, slots)} ${verdict(isFirst ? 'The former' : 'The latter', outcome, load)}`;
  }
  const gearOf = (load: Load, day: number): string => word(random, GEAR, { load: point(load, day) });

  /** Strikes an entry out, and perhaps the striking too. It says whether it did either. */
  function isStruck(entry: Entry, load: Load, outcome: Outcome): boolean {
    if (!random.chance(0.16)) return false;
    const depth = season.has('restored') ? random.int(1, 3) : 1;
    let last = entry;
    for (let count = 0; count < depth; count++) last = strike(season, last);
    if (depth % 2 === 0) apply(season, load, outcome, last);
    else spare(season, load, outcome, () => `${cite(last)} leaves entry ${entry.number} struck out`);
    return true;
  }

  for (const load of subjects.sort((a, b) => a.day - b.day)) {
    const day = load.day + random.int(1, 4);
    const form = random.pick(['single', 'single', 'pair', 'pair', 'gear', 'ditto', 'ditto'] as const);
    const earlier = precedents
      .slice(-20)
      .filter(({ entry, outcome }) => entry.day < day && outcome.owner !== load.owner);
    const model = form === 'ditto' && earlier.length > 0 ? random.pick(earlier) : undefined;
    const outcome = model?.outcome ?? draw(load);
    if (form === 'pair' || form === 'gear') {
      const other = byDay
        .get(load.day - random.int(0, 3))
        ?.findLast((one) => one !== load && random.chance(0.3));
      const aside = (): string => (other ? point(other, day) : gearOf(load, day));
      if (form === 'gear') {
        const fate = { ...outcome, says: 'rejected' } as const;
        const entry = season.write(day, () =>
          tellTwo(gearOf(load, day), point(other ?? load, day), fate, load),
        );
        spare(season, load, fate, () => `${cite(entry)} sends back no grain, and so changes nothing`);
        continue;
      }
      const entry = season.write(day, () => tellTwo(point(load, day), aside(), outcome, load));
      if (!isStruck(entry, load, outcome)) apply(season, load, outcome, entry);
      continue;
    }

    const entry = season.write(day, () =>
      model
        ? word(random, ENTRIES.ditto, { entry: model.entry.number ?? 0, load: point(load, day) })
        : tellOne(point(load, day), outcome, load),
    );
    if (isStruck(entry, load, outcome)) continue;
    const [meant] =
      season.has('misnumbered') && outcome.says !== 'regraded' && random.chance(0.2)
        ? near(supply, day).filter(({ owner }) => owner !== outcome.owner)
        : [];
    if (meant) {
      supply.splice(supply.indexOf(meant), 1);
      const later = day + random.int(2, 14);
      const tell = (): string =>
        word(random, ENTRIES.meant, { entry: entry.number ?? 0, load: point(meant, later) });
      const mend = season.write(later, tell, entry.author);
      apply(season, meant, outcome, mend);
      spare(season, load, outcome, () => `${cite(mend)} says that entry ${entry.number} was not meant`);
      continue;
    }
    // A change of crop would not make sense of every load.
    if (outcome.says !== 'regraded') precedents.push({ entry, outcome });
    apply(season, load, outcome, entry);
    if (outcome.says !== 'idle' || !random.chance(0.5)) continue;
    const sequel = { ...outcome, says: random.pick(['rejected', 'rejected', 'idle'] as const) };
    const name = (): string => word(random, REFERENCES.cited, { entry: entry.number ?? 0 }).slice(0, -1);
    apply(
      season,
      load,
      sequel,
      season.write(day + random.int(2, 14), () => tellOne(name(), sequel, load)),
    );
  }

  for (const cited of random.sample(book, IDLE_ENTRIES)) {
    const day = cited.day + random.int(1, 9);
    const [grower, other] = random.sample(growers, 2) as [Grower, Grower];
    const slots = {
      who: grower.name,
      plate: at(other.plates, 0),
      amount: random.int(3, 14),
      from: dateOf(day),
    };
    season.write(day, () => word(random, NEAR_MISSES, { ...slots, entry: cited.number ?? 0 }));
  }
}
