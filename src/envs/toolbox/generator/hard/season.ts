import { CROPS, FARMS } from '../../../../../fixtures/toolbox/payout.ts';
import { ENDINGS, STEMS } from '../../../../../fixtures/toolbox/words.ts';
import type { Random } from '../../../../core/random.ts';
import { times } from '../../../../lib/times.ts';
import { dateAfter } from '../../solver/hard/calendar.ts';
import { at } from '../../world/web/facts.ts';

export const [WEEKS, DAYS, REVISED_AFTER_WEEKS] = [12, 84, 3];
export const BRIDGES = ['N', 'S'];
export const MINUTES_A_DAY = 1440;
const [GROWERS, STAFF, CHANCE_OF_A_LOAD, CHANCE_OF_A_SECOND] = [10, 5, 0.42, 0.08];

const DATES = times(2 * DAYS, (day) => dateAfter('2025-08-04', day - 7));
export const dateOf = (day: number): string => at(DATES, day + 7);
export const weekOf = (day: number): number => Math.floor(day / 7);

export interface Grower {
  account: string;
  name: string;
  farm: string;
  plates: string[];
}

/** A delivery as it really was, and what its ticket shows. */
export interface Load {
  day: number;
  minute: number;
  bridge: string;
  plate: string;
  crop: string;
  gross: number;
  tare: number;
  owner: Grower;
  isKept: boolean;
  shown: Record<'account' | 'plate' | 'crop', string>;
  /** Whether its lorry brought no other that day. */
  isSole: boolean;
  isReweighed?: boolean;
  isMissing?: boolean;
  /** It is set when the tickets are printed. */
  ticket?: string;
}

/** An entry of the day book. It is put in words last, when tickets and entries have their numbers. */
export interface Entry {
  day: number;
  author: string;
  tell(): string;
  number?: number;
}

/** A fault of one bridge. It starts and ends at a minute of the season. */
export interface Spell {
  bridge: string;
  from: number;
  to: number;
  percent?: number;
  offset?: number;
  shift?: number;
  isResent?: boolean;
}

export interface Premium {
  grower: Grower;
  crop: string;
  from: number;
  amount: number;
  kg: number;
  counts: boolean;
  entry: Entry;
}

/** A fact that bears on a load, and what the load is taken for by one who overlooks it. */
export interface Fact {
  load: Load;
  instead: Partial<Load> & { copies?: number; price?: number };
  /** It completes "The agent overlooked that". */
  tell(): string;
}

type Moment = Pick<Load, 'day' | 'minute'>;
const minuteOf = ({ day, minute }: Moment): number => day * MINUTES_A_DAY + minute;
export const byArrival = (a: Moment, b: Moment): number => minuteOf(a) - minuteOf(b);
export const isIn = (load: Moment & { bridge: string }, { bridge, from, to }: Spell): boolean =>
  load.bridge === bridge && from <= minuteOf(load) && minuteOf(load) < to;
export const cite = ({ number }: Entry): string => `entry ${number} of the day book`;

/** What really happened at the store, and how the records depart from it. */
export class Season {
  readonly growers: Grower[];
  readonly manager: string;
  readonly clerks: string[];
  /** In the order of arrival. */
  readonly loads: Load[];
  /** By week and crop: as finally settled, as first published, and as typed into the workbook. */
  readonly prices: Record<'settled' | 'published' | 'typed', number>[][];
  readonly premiums: Premium[] = [];
  readonly book: Entry[] = [];
  readonly spells: Spell[] = [];
  readonly facts: Fact[] = [];

  constructor(
    readonly random: Random,
    readonly mechanisms: string[],
  ) {
    const [given = [], family = []] = (['given', 'family'] as const).map((sort) =>
      random.shuffle(STEMS.flatMap((stem) => ENDINGS[sort].map((ending) => stem.en + ending.en))),
    );
    const person = (index: number): string => `${at(given, index)} ${at(family, index)}`;
    const numbers = random.shuffle(times(89, (index) => index + 10));
    // Each plate differs by its last letter from one of another grower.
    const stems = times(
      GROWERS,
      (index) => `${random.pick(['KV', 'LM', 'RT'])}${at(numbers, GROWERS + index)}`,
    );
    this.growers = random.sample(FARMS, GROWERS).map((farm, index) => ({
      account: `G${at(numbers, index)}`,
      name: person(index),
      farm: `${farm} Farm`,
      plates: [`${at(stems, index)}B`, `${at(stems, (index + 1) % GROWERS)}D`],
    }));
    this.manager = person(GROWERS);
    this.clerks = times(STAFF, (index) => person(GROWERS + 1 + index));
    // No two lorries weigh nearly the same when empty.
    const empties = random.shuffle(times(2 * GROWERS, (index) => 400 + 13 * index));
    this.loads = this.growers
      .flatMap((owner, index) =>
        owner.plates.flatMap((plate, lorry) => this.#haul(owner, plate, at(empties, 2 * index + lorry))),
      )
      .sort(byArrival);
    const steps = CROPS.map(() => random.shuffle(times(WEEKS, (index) => 3 * index)));
    this.prices = times(WEEKS, (week) =>
      steps.map((own, crop) => {
        const price = 210 - 25 * crop + at(own, week);
        return { settled: price, published: price, typed: price };
      }),
    );
  }

  #haul(owner: Grower, plate: string, empty: number): Load[] {
    const { random } = this;
    const nets = times(300, (index) => 600 + index);
    return times(DAYS, (day) => day).flatMap((day) => {
      if (!random.chance(CHANCE_OF_A_LOAD)) return [];
      const isSole = !random.chance(CHANCE_OF_A_SECOND);
      const minutes = isSole ? [random.int(420, 1080)] : [random.int(420, 660), random.int(840, 1080)];
      return minutes.map((minute): Load => {
        const tare = 20 * (empty + random.int(-2, 2));
        const gross = tare + 20 * at(nets.splice(random.int(0, nets.length - 1), 1), 0);
        const [bridge, crop] = [random.pick(BRIDGES), random.pick(CROPS)];
        const shown = { account: owner.account, plate, crop };
        return {
          day,
          minute,
          bridge,
          plate,
          crop,
          gross,
          tare,
          owner,
          isKept: true,
          shown,
          isSole,
          isReweighed: false,
          isMissing: undefined,
          ticket: '',
        };
      });
    });
  }

  has(mechanism: string): boolean {
    return this.mechanisms.includes(mechanism);
  }

  write(day: number, tell: Entry['tell'], author = this.random.pick(this.clerks)): Entry {
    const entry = { day, author, tell };
    this.book.push(entry);
    return entry;
  }

  note(load: Load, instead: Fact['instead'], tell: Fact['tell']): void {
    this.facts.push({ load, instead, tell });
  }

  otherThan(grower: Grower): Grower {
    return this.random.pick(this.growers.filter((other) => other !== grower));
  }

  /** The day book knows a grower by name, by farm or by lorry. */
  call({ name, farm, plates }: Grower): string {
    return this.random.pick([name, farm, `the owner of ${this.random.pick(plates)}`]);
  }

  priceOf({ day, crop }: Load): Season['prices'][number][number] {
    return at(at(this.prices, weekOf(day)), CROPS.indexOf(crop));
  }
}
