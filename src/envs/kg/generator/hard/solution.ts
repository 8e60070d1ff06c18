import {
  CALENDAR,
  CLERK,
  endOf,
  indexed,
  NOTE,
  notesOf,
  RECORD,
  recordsOf,
  REGISTER,
  REVIEW,
  roleOf,
  sizeOf,
  twinOf,
} from './archive.ts';
import type { Hop } from './chain.ts';
import { MECHANISMS, NO_ANSWER } from './mechanisms.ts';
import type { Sets } from '../../world/sets.ts';
import type { HardOperation } from '../../tools/signatures.ts';

/** Writes the reference's calls, and makes them as it goes, to learn what an oversight leads to. */
export class Solution {
  readonly calls: string[] = [];

  constructor(
    private readonly sets: Sets,
    /** The mechanism that it is not to handle. */
    private readonly overlooked?: string,
  ) {}

  /** Follows the hops. With `takesBest`, only the greatest goes on to the last. It gives the answer's members. */
  solve(start: string, hops: Hop[], takesBest: boolean): string[] {
    let things = start;
    let isCutOff = false;
    for (const hop of hops) {
      if (takesBest && hop === hops.at(-1)) things = this.#call('argmax', things, sizeOf(hop.tie.from));
      // Once the main branch is lost, the later mechanisms are out of reach.
      things = this.#step(things, isCutOff ? { ...hop, mechanisms: [] } : hop);
      isCutOff ||= hop.mechanisms.some((name) => name === this.overlooked && MECHANISMS[name]?.hides);
    }
    return this.#membersOf(things);
  }

  #step(start: string, hop: Hop): string {
    const { from, to, role, synonym, lookalike } = hop.tie;
    const has = (name: string): boolean => hop.mechanisms.includes(name);
    const handles = (name: string): boolean => has(name) && name !== this.overlooked;

    let [things, twins] = [start, start];
    for (let round = handles('entered-twice') ? 1 + Number(hop.isLong) : 0; round > 0; round--) {
      twins = this.#follow(twins, notesOf(from), twinOf(from));
      things = this.#call('union', things, twins);
    }
    const followed = has(NO_ANSWER) && !handles(NO_ANSWER) ? lookalike : role;
    let records = this.#follow(things, recordsOf(from, followed));
    const drop = (bad: string): string => (records = this.#call('difference', records, bad));

    for (
      let round =
        Number(handles('corrected-record')) +
        Number(has('corrected-twice')) +
        Number(handles('corrected-twice'));
      round > 0;
      round--
    ) {
      const notes = this.#follow(records, RECORD.notes);
      records = this.#call(
        'union',
        drop(this.#follow(notes, NOTE.replaces)),
        this.#follow(notes, NOTE.replacement),
      );
    }
    if (handles('withdrawn-record') || has('reinstated-record') || has('invented-withdrawal')) {
      let notes = this.#follow(records, RECORD.notes);
      if (handles('reinstated-record'))
        notes = this.#call('difference', notes, this.#follow(notes, NOTE.notes, NOTE.cancels));
      if (handles('invented-withdrawal'))
        notes = this.#call(
          'difference',
          notes,
          this.#follow(notes, NOTE.clerk, CLERK.reviews, REVIEW.invented, CLERK.notes),
        );
      drop(this.#follow(notes, NOTE.withdraws));
    }
    if (handles('forged-register') || has('second-source') || has('overturned-review')) {
      const sources = this.#follow(records, RECORD.source);
      let reviews = this.#follow(sources, REGISTER.reviews);
      if (handles('overturned-review'))
        reviews = this.#call('difference', reviews, this.#follow(reviews, REVIEW.appeals, REVIEW.overturns));
      const forged = this.#follow(reviews, REVIEW.forged);
      if (handles('second-source'))
        records = this.#call(
          'intersection',
          records,
          this.#follow(this.#call('difference', sources, forged), REGISTER.records),
        );
      else drop(this.#follow(forged, REGISTER.records));
    }
    if (handles('copied-forgery')) {
      const times = (relation: string): string[] => (hop.isLong ? [relation, relation] : [relation]);
      drop(
        this.#follow(
          records,
          RECORD.source,
          ...times(REGISTER.original),
          REGISTER.reviews,
          REVIEW.forged,
          ...times(REGISTER.copies),
          REGISTER.records,
        ),
      );
    }
    if (handles('false-clerk'))
      drop(this.#follow(records, RECORD.clerk, CLERK.reviews, REVIEW.invented, CLERK.records));

    const { year } = hop;
    if (year && handles('other-calendar')) {
      const calendars = this.#call(
        'at_least',
        this.#follow(records, RECORD.source, REGISTER.calendar),
        CALENDAR.ahead,
        1,
      );
      const odd = this.#call(
        'intersection',
        records,
        this.#follow(calendars, CALENDAR.registers, REGISTER.records),
      );
      records = this.#call('union', this.#during(drop(odd), year), this.#during(odd, year + hop.ahead));
    } else if (year) records = this.#during(records, year);
    if (this.#membersOf(records).length === 0) return records;

    const found = this.#follow(records, roleOf(followed));
    if (year && handles('outlived-record'))
      return this.#call('difference', found, this.#call('at_most', found, endOf(to), year - 1));
    return handles('older-index')
      ? this.#call('union', found, this.#follow(things, indexed(from, synonym)))
      : found;
  }

  #during(records: string, year: number): string {
    const begun = this.#call('at_most', records, RECORD.first, year);
    const canEnd = this.sets.apply('get_attributes', [begun]).includes(RECORD.last);
    return canEnd
      ? this.#call('difference', begun, this.#call('at_most', begun, RECORD.last, year - 1))
      : begun;
  }

  #follow(start: string, ...relations: string[]): string {
    return relations.reduce((variable, relation) => this.#call('get_neighbors', variable, relation), start);
  }

  #call(operation: HardOperation, ...args: (string | number)[]): string {
    this.sets.apply(operation, args.map(String));
    this.calls.push(`${operation}(${args.join(', ')})`);
    return `#${this.calls.length - 1}`;
  }

  #membersOf(variable: string): string[] {
    return this.sets.made[Number(variable.slice(1))]?.members ?? [];
  }
}
