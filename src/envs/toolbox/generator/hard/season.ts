import { CROPS, FARMS } from '../../../../../fixtures/toolbox/payout.ts';
import type { Random } from '../../../../core/random.ts';
import { sum } from '../../../../core/statistics.ts';
import type { Said } from '../../../kit/wording.ts';
import { dateAfter } from '../../solver/hard/calendar.ts';
import { at, times } from '../../world/web/facts.ts';
import { inventNames, take } from './job.ts';

export const [WEEKS, DAYS] = [12, 84];
export const BRIDGES = ['N', 'S'];
const [GROWERS, CHANCE_OF_A_LOAD] = [12, 0.5];

export const dateOf = (day: number): string => dateAfter('2025-08-04', day);
export const weekOf = (day: number): number => Math.floor(day / 7);

export interface Grower {
  account: string;
  name: string;
  farm: string;
  plates: string[];
}

/** A delivery as it really was, and the account that was keyed for it. */
export interface Load {
  day: number;
  minute: number;
  bridge: string;
  plate: string;
  crop: string;
  gross: number;
  tare: number;
  owner: Grower;
  keyed: Grower;
  isKept: boolean;
  /** It is set when the tickets are printed. */
  ticket?: string;
}

/** An entry of the day book. Its slots are filled last, when tickets and entries have their numbers. */
export interface Entry {
  day: number;
  author: string;
  phrase: string;
  slots(): Said;
  /** Idle sentences, among which it stands. */
  remarks?: string[];
  number?: number;
}

/** A stretch of days on one bridge. */
export interface Spell {
  bridge: string;
  from: number;
  to: number;
}

export const isIn = ({ bridge, day }: Pick<Load, 'bridge' | 'day'>, spell?: Spell): boolean =>
  bridge === spell?.bridge && spell.from <= day && day <= spell.to;

/** What really happened at the store, and how the records depart from it. */
export class Season {
  readonly growers: Grower[];
  readonly manager: string;
  readonly deputy: string;
  readonly clerks: string[];
  /** The days on which the deputy acts for the manager. */
  readonly leave: [number, number];
  readonly loads: Load[];
  /** By week and crop: as finally settled, as first published, and as typed into the workbook. */
  readonly prices: Record<'settled' | 'published' | 'typed', number>[][];
  readonly premiums: { grower: Grower; crop: string; from: number; amount: number }[] = [];
  readonly book: Entry[] = [];
  readonly faults: {
    drift?: Spell & { percent: number };
    clock?: Spell & { shift: number };
    resent?: Load;
    reweighed?: Load;
    missing?: Load;
  } = {};
  readonly #used = new Set<Load>();

  constructor(readonly random: Random) {
    const [given, family] = [inventNames(random, 'given'), inventNames(random, 'family')];
    const person = (): string => `${take(given)} ${take(family)}`;
    const numbers = random.shuffle(times(89, (index) => index + 10));
    const plate = (): string =>
      `${random.pick(['KV', 'LM', 'RT', 'WX'])}${take(numbers)}${random.pick([...'ABDEH'])}`;
    this.growers = random.sample(FARMS, GROWERS).map((farm) => ({
      account: `G${take(numbers)}`,
      name: person(),
      farm: `${farm} Farm`,
      plates: times(2, plate),
    }));
    [this.manager, this.deputy, this.clerks] = [person(), person(), times(3, person)];
    const away = random.int(20, 45);
    this.leave = [away, away + random.int(8, 12)];
    this.loads = this.growers.flatMap((owner) => owner.plates.flatMap((plate) => this.#haul(owner, plate)));
    const steps = CROPS.map(() => random.shuffle(times(WEEKS, (index) => 3 * index)));
    this.prices = times(WEEKS, (week) =>
      steps.map((own, crop) => {
        const price = 210 - 25 * crop + at(own, week);
        return { settled: price, published: price, typed: price };
      }),
    );
  }

  #haul(owner: Grower, plate: string): Load[] {
    const { random } = this;
    const empty = random.int(400, 650);
    const nets = random.shuffle(times(300, (index) => 600 + index));
    return times(DAYS, (day) => day)
      .filter(() => random.chance(CHANCE_OF_A_LOAD))
      .map((day) => {
        const tare = 20 * (empty + random.int(-4, 4));
        const [minute, bridge, crop] = [random.int(420, 1080), random.pick(BRIDGES), random.pick(CROPS)];
        return {
          day,
          minute,
          bridge,
          plate,
          crop,
          gross: tare + 20 * take(nets),
          tare,
          owner,
          keyed: owner,
          isKept: true,
        };
      });
  }

  /** One of a grower's loads that nothing else has singled out. It is a `preferred` one if there is any. */
  single(grower: Grower, preferred: (load: Load) => boolean = () => true): Load {
    const free = this.loads.filter(
      (load) => load.owner === grower && load.day > 7 && load.day < DAYS - 21 && !this.#used.has(load),
    );
    const load = this.random.pick(free.some(preferred) ? free.filter(preferred) : free);
    this.#used.add(load);
    return load;
  }

  /** The loads that nothing has singled out, of lorries that were never lent. */
  ordinaryLoads(): Load[] {
    const lent = new Set(
      this.loads.flatMap(({ owner, plate }) => (owner.plates.includes(plate) ? [] : plate)),
    );
    return this.loads.filter((load) => !lent.has(load.plate) && !this.#used.has(load));
  }

  write(day: number, phrase: string, slots: () => Said, author = this.random.pick(this.clerks)): Entry {
    const entry = { day, author, phrase, slots };
    this.book.push(entry);
    return entry;
  }

  /** The day book knows a grower by name or by farm. */
  call({ name, farm }: Grower): string {
    return this.random.pick([name, farm]);
  }

  priceOf({ day, crop }: Load): Season['prices'][number][number] {
    return at(at(this.prices, weekOf(day)), CROPS.indexOf(crop));
  }

  owedTo(grower: Grower): number {
    const amounts = this.loads
      .filter(({ owner, isKept }) => owner === grower && isKept)
      .map((load) => {
        const extras = this.premiums.filter(
          (premium) => premium.grower === grower && premium.crop === load.crop && premium.from <= load.day,
        );
        return (
          (load.gross - load.tare) * (this.priceOf(load).settled + sum(extras.map(({ amount }) => amount)))
        );
      });
    return sum(amounts) / 1000;
  }
}
