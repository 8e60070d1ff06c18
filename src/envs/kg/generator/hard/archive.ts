import { SYLLABLES, THINGS, type Thing } from '../../../../../fixtures/kg/harbour-words.ts';
import type { Random } from '../../../../core/random.ts';
import type { OwnGraph } from '../../world/sets.ts';

/** The predicates that say where a record comes from and what became of it. */
export const RECORD = {
  source: 'archive.record.source',
  clerk: 'archive.record.entered_by',
  notes: 'archive.record.annotations',
  first: 'archive.record.first_year',
  last: 'archive.record.last_year',
};
export const REGISTER = {
  records: 'archive.register.records',
  original: 'archive.register.copied_from',
  copies: 'archive.register.copies',
  reviews: 'archive.register.reviews',
  calendar: 'archive.register.calendar',
};
export const CALENDAR = {
  registers: 'archive.calendar.registers',
  ahead: 'archive.calendar.years_ahead_of_common',
};
export const CLERK = {
  records: 'archive.clerk.records',
  reviews: 'archive.clerk.reviews',
  notes: 'archive.clerk.annotations_entered',
  written: 'archive.clerk.reviews_entered',
};
export const NOTE = {
  doubts: 'archive.annotation.doubts_record',
  withdraws: 'archive.annotation.withdraws_record',
  replaces: 'archive.annotation.replaces_record',
  replacement: 'archive.annotation.replacement',
  notes: 'archive.annotation.annotations',
  clerk: 'archive.annotation.entered_by',
  cancels: 'archive.annotation.cancels_annotation',
};
export const REVIEW = {
  forged: 'archive.review.finds_forged',
  invented: 'archive.review.finds_all_entries_invented_by',
  clerk: 'archive.review.entered_by',
  appeals: 'archive.review.later_reviews',
  overturns: 'archive.review.overturns',
};

export const recordsOf = (thing: Thing, role: string): string => `coast.${thing}.${role}_records`;
export const roleOf = (role: string): string => `archive.record.${role}`;
export const notesOf = (thing: Thing): string => `coast.${thing}.annotations`;
export const twinOf = (thing: Thing): string => `archive.annotation.finds_same_${thing}_as`;
export const indexed = (thing: Thing, role: string): string => `old_index.${thing}.${role}`;
export const sizeOf = (thing: Thing): string => `coast.${thing}.${THINGS[thing].size}`;
export const endOf = (thing: Thing): string => `coast.${thing}.${THINGS[thing].end}`;

/** That a register is forged, or that a clerk invented every entry. */
export interface Finding {
  /** Whether it stands in a later review, after one that only suspects. */
  isLate: boolean;
  clerk?: string;
  /** A further review that overturns it. */
  appeal?: { clerk?: string };
}

/** What a review may say of a register and of a clerk: a finding, a suspicion, or something harmless. */
const SAYINGS = {
  [REGISTER.reviews]: ['finds_forged', 'suspects_forgery_of', 'finds_water_damaged'],
  [CLERK.reviews]: ['finds_all_entries_invented_by', 'reports_rumour_about', 'praises_hand_of'],
};
const SCRIBES = 5;

const typeOf = (id: string): string => id.slice(0, id.lastIndexOf('.'));

/** A graph while it is being made. An id is a type and a number. */
export class Archive {
  readonly graph: OwnGraph = { triples: [], ranges: {}, names: {} };
  #count = 0;
  /** Honest clerks, who enter annotations and reviews. */
  readonly #scribes = Array.from({ length: SCRIBES }, () => this.node('archive.clerk'));

  constructor(readonly random: Random) {
    for (const scribe of this.#scribes) this.#review(scribe, CLERK.reviews);
  }

  node(type: string): string {
    return `${type}.${this.#count++}`;
  }

  thing(thing: Thing): string {
    const id = this.node(`coast.${thing}`);
    const name = [1, 2, 3].map(() => this.random.pick(SYLLABLES)).join('');
    this.graph.names[id] = name.charAt(0).toUpperCase() + name.slice(1);
    return id;
  }

  link(from: string, relation: string, to: string, inverse?: string): void {
    this.graph.triples.push([from, relation, to]);
    this.graph.ranges[relation] = typeOf(to);
    if (inverse) this.link(to, inverse, from);
  }

  set(id: string, attribute: string, value: number): void {
    this.graph.triples.push([id, attribute, value]);
  }

  annotation(clerk = this.random.pick(this.#scribes)): string {
    const id = this.node('archive.annotation');
    this.link(id, NOTE.clerk, clerk, CLERK.notes);
    return id;
  }

  /** Attaches an annotation or a review, which says one thing of what it is attached to. */
  attach(type: 'annotation' | 'review', subject: string, by: string, says: string, clerk?: string): string {
    const id = type === 'review' ? this.#newReview(clerk) : this.annotation(clerk);
    this.link(subject, by, id);
    this.link(id, says, subject);
    return id;
  }

  /** An annotation of a record that changes nothing. */
  remark(record: string): void {
    const says = this.random.pick(['comments_on_record', 'doubts_record', 'translates_record']);
    this.discuss(this.attach('annotation', record, RECORD.notes, `archive.annotation.${says}`));
  }

  /** An annotation of an annotation that changes nothing. */
  discuss(note: string): void {
    this.attach('annotation', note, NOTE.notes, 'archive.annotation.comments_on_annotation');
  }

  calendar(ahead: number): string {
    const id = this.node('archive.calendar');
    this.set(id, CALENDAR.ahead, ahead);
    return id;
  }

  register({ ahead = 0, original = '', finding = undefined as Finding | undefined } = {}): string {
    const id = this.node('archive.register');
    this.link(id, REGISTER.calendar, this.calendar(ahead), CALENDAR.registers);
    if (original) this.link(id, REGISTER.original, original, REGISTER.copies);
    this.#review(id, REGISTER.reviews, finding);
    return id;
  }

  clerk(finding?: Finding): string {
    const id = this.node('archive.clerk');
    this.#review(id, CLERK.reviews, finding);
    return id;
  }

  #newReview(clerk = this.random.pick(this.#scribes)): string {
    const id = this.node('archive.review');
    this.link(id, REVIEW.clerk, clerk, CLERK.written);
    return id;
  }

  /** A review with one or two later ones. The last only cites the one before it, unless it is an appeal. */
  #review(subject: string, by: string, finding?: Finding): void {
    const [finds = '', suspects = '', harmless = ''] = (SAYINGS[by] ?? []).map(
      (says) => `archive.review.${says}`,
    );
    const first = finding ? suspects : this.random.pick([suspects, harmless]);
    let last =
      finding && !finding.isLate
        ? this.attach('review', subject, by, finds, finding.clerk)
        : this.attach('review', subject, by, first);
    if (finding?.isLate) {
      const later = this.#newReview(finding.clerk);
      this.link(last, REVIEW.appeals, later);
      this.link(later, finds, subject);
      last = later;
    }
    const { appeal } = finding ?? {};
    this.attach(
      'review',
      last,
      REVIEW.appeals,
      appeal ? REVIEW.overturns : 'archive.review.cites',
      appeal?.clerk,
    );
  }
}
