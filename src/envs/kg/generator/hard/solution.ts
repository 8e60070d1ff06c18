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
    const { from, to, role, lookalike } = hop.tie;
    const has = (...names: string[]): boolean => names.some((name) => hop.mechanisms.includes(name));
    const handles = (name: string): boolean => has(name) && name !== this.overlooked;
    const findings = (subjects: string, by: string): string =>
      this.#follow(subjects, by, ...(hop.isLong ? [REVIEW.appeals] : []));
    /** The entries without those of a clerk who invented them. With `appeals`, an overturned finding does not count. */
    const honest = (entries: string, by: string, entered: string, appeals = false): string => {
      let reviews = findings(this.#follow(entries, by), CLERK.reviews);
      if (appeals) reviews = this.#without(reviews, this.#follow(reviews, REVIEW.appeals, REVIEW.overturns));
      return this.#without(entries, this.#follow(reviews, REVIEW.invented, entered));
    };
    const notesOn = (subjects: string, by: string, mechanism: string): string => {
      const notes = this.#follow(subjects, by);
      return handles(mechanism) ? honest(notes, NOTE.clerk, CLERK.notes) : notes;
    };

    let things = start;
    for (
      let round = handles('entered-twice') ? 1 + Number(hop.isLong) : Number(has('invented-twin'));
      round > 0;
      round--
    )
      things = this.#call(
        'union',
        things,
        this.#follow(notesOn(things, notesOf(from), 'invented-twin'), twinOf(from)),
      );
    const followed = has(NO_ANSWER) && !handles(NO_ANSWER) ? lookalike : role;
    let records = this.#follow(things, recordsOf(from, followed));
    const drop = (bad: string): string => (records = this.#without(records, bad));

    for (
      let round = Number(has('corrected-twice', 'invented-correction')) + Number(handles('corrected-twice'));
      round > 0;
      round--
    ) {
      const notes = notesOn(records, RECORD.notes, 'invented-correction');
      records = this.#call(
        'union',
        drop(this.#follow(notes, NOTE.replaces)),
        this.#follow(notes, NOTE.replacement),
      );
    }
    if (handles('late-withdrawal')) drop(this.#follow(records, RECORD.notes, NOTE.notes, NOTE.withdraws));
    if (has('invented-withdrawal', 'invented-cancellation', 'cleared-clerk')) {
      let notes = notesOn(records, RECORD.notes, 'invented-withdrawal');
      if (has('invented-cancellation'))
        notes = this.#without(
          notes,
          this.#follow(notesOn(notes, NOTE.notes, 'invented-cancellation'), NOTE.cancels),
        );
      if (has('cleared-clerk')) notes = honest(notes, NOTE.clerk, CLERK.notes, handles('cleared-clerk'));
      drop(this.#follow(notes, NOTE.withdraws));
    }
    if (handles('forged-register') || has('second-source', 'invented-review', 'invented-appeal')) {
      const sources = this.#follow(records, RECORD.source);
      let reviews = findings(sources, REGISTER.reviews);
      if (handles('invented-review')) reviews = honest(reviews, REVIEW.clerk, CLERK.written);
      if (has('invented-appeal')) {
        let appeals = this.#follow(reviews, REVIEW.appeals);
        if (handles('invented-appeal')) appeals = honest(appeals, REVIEW.clerk, CLERK.written);
        reviews = this.#without(reviews, this.#follow(appeals, REVIEW.overturns));
      }
      const forged = this.#follow(reviews, REVIEW.forged);
      if (handles('second-source'))
        records = this.#call(
          'intersection',
          records,
          this.#follow(this.#without(sources, forged), REGISTER.records),
        );
      else drop(this.#follow(forged, REGISTER.records));
    }
    if (handles('copied-forgery')) {
      // Either the finding or the original lies one link further, never both.
      const times = (relation: string): string[] => (hop.isLong ? [relation] : [relation, relation]);
      const reviews = findings(
        this.#follow(records, RECORD.source, ...times(REGISTER.original)),
        REGISTER.reviews,
      );
      drop(this.#follow(reviews, REVIEW.forged, ...times(REGISTER.copies), REGISTER.records));
    }
    if (handles('false-clerk')) records = honest(records, RECORD.clerk, CLERK.records);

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
    if (year && handles('outlived-twin')) {
      const ended = this.#call('at_most', this.#follow(found, notesOf(to), twinOf(to)), endOf(to), year - 1);
      return this.#without(found, this.#follow(ended, notesOf(to), twinOf(to)));
    }
    return handles('older-index')
      ? this.#call('union', found, this.#follow(things, indexed(from, role)))
      : found;
  }

  #during(records: string, year: number): string {
    const begun = this.#call('at_most', records, RECORD.first, year);
    const canEnd = this.sets.apply('get_attributes', [begun]).includes(RECORD.last);
    return canEnd
      ? this.#call('difference', begun, this.#call('at_most', begun, RECORD.last, year - 1))
      : begun;
  }

  #without(some: string, others: string): string {
    return this.#call('difference', some, others);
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
