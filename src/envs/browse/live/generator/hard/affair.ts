import {
  ALIKE,
  DESKS,
  FAMILY_NAMES,
  GIVEN_NAMES,
  namesOf,
  SAYINGS,
  type DeskName,
  type Item,
} from '../../../../../../fixtures/browse/office.ts';
import type { Random } from '../../../../../core/random.ts';
import { word, type Said } from '../../../../kit/wording.ts';
import type { LostSaves } from '../../world/data.ts';
import { groupsOf, makeRecords, type Records } from './records.ts';

/**
 * Where a message stands. `thread` is the one that the goal names, `aside` is another on the front page,
 * and `older` is one that is only on its board.
 */
export type Channel = 'thread' | 'aside' | 'older' | 'Inbox' | 'Archive';

export interface Note {
  author: string;
  channel: Channel;
  /** Such as `05 June 14:05`. */
  when: string;
  text: string;
}

/** The days on which the say passes to a deputy, passes on again, and returns. */
export const [AWAY, PASSED_ON, BACK, LAST_DAY] = [9, 13, 17, 24];

/** A meal takes more steps to change than an order does to tick. */
const CHANCE_OF_CHANGE = { dispatch: 0.6, meals: 0.15 };

const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** Who wrote what about the records of one desk, and what each record should end as. */
export class Affair {
  readonly boss: string;
  readonly lookalike: string;
  readonly deputy: string;
  readonly second: string;
  readonly colleagues: string[];
  readonly records: Records;
  readonly notes: Note[] = [];
  readonly wanted = new Map<string, string>();
  readonly lostSaves: LostSaves = {};
  /** The groups that no decision has touched. */
  readonly groups: Item[][];

  constructor(
    readonly random: Random,
    readonly desk: DeskName,
  ) {
    const people = random.shuffle(
      GIVEN_NAMES.flatMap((given) => FAMILY_NAMES.map((name) => `${given} ${name}`)),
    );
    const given = random.pick(GIVEN_NAMES);
    const alike = random.shuffle(random.pick(ALIKE).split(' ')).map((name) => `${given} ${name}`);
    [this.boss, this.lookalike] = alike as [string, string];
    [this.deputy, this.second, ...this.colleagues] = people.splice(0, 8) as [string, string, ...string[]];
    this.records = makeRecords(random, people);
    this.groups = random.shuffle(groupsOf(desk, this.records));
  }

  /** A group that is used for nothing else. */
  takeGroup(): [Item, Item, ...Item[]] {
    return this.random.shuffle(this.groups.pop() ?? []) as [Item, Item];
  }

  fateNow({ key }: Pick<Item, 'key'>): string {
    return this.desk === 'dispatch' ? 'Paid' : (this.records.bookings[key]?.meal ?? '');
  }

  otherThan(fate: string): string {
    return this.random.pick(Object.keys(DESKS[this.desk].fates).filter((other) => other !== fate));
  }

  /** Draws what a record should end as, and gives that with a wrong fate. */
  settle(
    item: Item,
    changes = this.random.chance(CHANCE_OF_CHANGE[this.desk]),
  ): [right: string, wrong: string] {
    const right = changes ? this.otherThan(this.fateNow(item)) : this.fateNow(item);
    this.wanted.set(item.key, right);
    return [right, this.otherThan(right)];
  }

  name(item: Item): string {
    return namesOf(this.desk, item)[this.random.int(0, 1)] ?? '';
  }

  put(fate: string): string {
    return word(this.random, DESKS[this.desk].fates[fate] ?? '');
  }

  /** No two messages have the same time, so that one can cite another by it. */
  write(author: string, channel: Channel, day: number, text: string): Note {
    const when = `${twoDigits(day)} June ${twoDigits(this.random.int(8, 18))}:${twoDigits(this.random.int(0, 59))}`;
    if (this.notes.some((note) => note.when === when)) return this.write(author, channel, day, text);
    const note = { author, channel, when, text };
    this.notes.push(note);
    return note;
  }

  say(
    says: keyof typeof SAYINGS,
    slots: Said,
    day: number,
    channel: Channel = 'thread',
    author = this.boss,
  ): Note {
    return this.write(author, channel, day, word(this.random, SAYINGS[says], slots));
  }

  rule(item: Item, fate: string, day: number, channel?: Channel, author?: string): Note {
    return this.say('rule', { what: this.name(item), fate: this.put(fate) }, day, channel, author);
  }

  ruleGroup(item: Item, fate: string, day: number): Note {
    return this.say('rule', { what: namesOf(this.desk, item)[2], fate: this.put(fate) }, day);
  }
}
