import {
  COASTS,
  COUNTIES,
  FIRM_KINDS,
  FIRST_NAMES,
  LAST_NAMES,
  NOTICES,
  USES,
} from '../../../../../fixtures/toolbox/fleet.ts';
import { STEMS } from '../../../../../fixtures/toolbox/words.ts';
import type { Random } from '../../../../core/random.ts';
import type { Said } from '../../../kit/wording.ts';
import { dateAfter } from '../../solver/hard/calendar.ts';
import { FIELDS, type Field } from '../../solver/hard/fleet.ts';
import { at, times } from '../../world/web/facts.ts';
import { inventNames, take } from './job.ts';

export const [ISSUES, DAYS_AN_ISSUE] = [52, 14];
const [TOWNS, COMMON_FIRMS] = [18, 30];

export const dateOf = (day: number): string => dateAfter('2022-01-14', day);

/** A vessel as the register has her at the start, and whether she really fits on the day in question. */
export interface Vessel extends Record<Field, string> {
  number: string;
  name: string;
  fits: boolean;
  isInFeet?: boolean;
}

export interface Notice {
  /** The day of its issue. */
  day: number;
  phrase: string;
  slots: Said;
  /** The earlier notice that it is about. */
  cites?: Notice;
  isConditional?: boolean;
  number?: number;
}

/** A register of ships and the notices that amend it, with the clues by which some are sought. */
export class Registry {
  readonly clues: { use: string; length: number; built: number; coast: string; county: string };
  /** The day in question, which falls between two issues. */
  readonly asked: number;
  /** The day of the one supplement, which also falls between two issues. */
  readonly supplement: number;
  readonly towns: { name: string; coast: string; county: string }[];
  readonly firms: { name: string; seat: string }[] = [];
  readonly vessels: Vessel[] = [];
  readonly notices: Notice[] = [];
  readonly #common: [failing: string[], fitting: string[]];
  readonly #names: string[];
  readonly #firmNames: string[];
  readonly #numbers: number[];

  constructor(readonly random: Random) {
    const [use, coast, county] = [random.pick(USES), random.pick(COASTS), random.pick(COUNTIES)];
    this.clues = { use, length: random.int(38, 46), built: random.int(1990, 2002), coast, county };
    this.asked = DAYS_AN_ISSUE * random.int(32, 38) + 7;
    this.supplement = this.issue(-22, -3) + 7;
    this.towns = inventNames(random, 'town')
      .slice(0, TOWNS)
      .map((name, index) => ({
        name,
        coast: at(COASTS, index % 3),
        county: at(COUNTIES, Math.floor(index / 6)),
      }));
    this.#names = random.shuffle(
      FIRST_NAMES.flatMap((first) => LAST_NAMES.map((last) => `${first} ${last}`)),
    );
    this.#firmNames = random.shuffle(STEMS.flatMap(({ en }) => FIRM_KINDS.map((kind) => `${en}by ${kind}`)));
    this.#numbers = random.shuffle(times(900, (index) => 1000 + 9 * index + random.int(0, 8)));
    const firms = (fits: boolean): string[] => times(COMMON_FIRMS / 2, () => this.newFirm(fits));
    this.#common = [firms(false), firms(true)];
  }

  newName(): string {
    return take(this.#names);
  }

  seat(fits: boolean): string {
    return this.random.pick(this.towns.filter(({ county }) => (county === this.clues.county) === fits)).name;
  }

  newFirm(fits: boolean): string {
    const name = take(this.#firmNames);
    this.firms.push({ name, seat: this.seat(fits) });
    return name;
  }

  /** A value that fits its clue, or one that does not. None lies on a boundary. */
  value(field: Field, fits: boolean): string {
    const { random, clues, towns } = this;
    const sign = fits ? 1 : -1;
    if (field === 'use') return random.pick(USES.filter((use) => (use === clues.use) === fits));
    if (field === 'length') return (clues.length + (sign * random.int(10, fits ? 400 : 220)) / 10).toFixed(1);
    if (field === 'built') return String(clues.built - sign * random.int(1, 18));
    if (field === 'owner') return random.pick(at(this.#common, Number(fits)));
    return random.pick(towns.filter(({ coast }) => (coast === clues.coast) === fits)).name;
  }

  /** A vessel that starts on one side of the `pivot` clue. She fits all the others if `decides`, and else never all. */
  launch(pivot: Field, starts: boolean, decides: boolean): Vessel {
    const barred = this.random.pick(FIELDS.filter((field) => field !== pivot));
    const fits = (field: Field): boolean =>
      field === pivot ? starts : decides || (field !== barred && this.random.chance(0.6));
    const values = Object.fromEntries(FIELDS.map((field) => [field, this.value(field, fits(field))]));
    const vessel = {
      ...values,
      number: `V${take(this.#numbers)}`,
      name: this.newName(),
      fits: false,
    } as Vessel;
    this.vessels.push(vessel);
    return vessel;
  }

  /** The day of an issue, some issues from the last one before the day in question. */
  issue(low: number, high: number): number {
    return this.asked - 7 + DAYS_AN_ISSUE * this.random.int(low, high);
  }

  /** Unless its slots say otherwise, a notice takes effect a few days before it is printed. */
  print(says: keyof typeof NOTICES, day: number, slots: Said): Notice {
    const notice = {
      day,
      phrase: NOTICES[says],
      slots: { day: dateOf(day - this.random.int(0, 6)), ...slots },
    };
    this.notices.push(notice);
    return notice;
  }

  follow(says: keyof typeof NOTICES, cites: Notice, slots: Said = {}): Notice {
    const day = Math.min(cites.day + DAYS_AN_ISSUE * this.random.int(2, 11), DAYS_AN_ISSUE * (ISSUES - 1));
    return Object.assign(this.print(says, day, slots), { cites });
  }
}
