import { CALENDAR, CLERK, indexed, NOTE, notesOf, RECORD, REGISTER, REVIEW, twinOf } from './archive.ts';
import type { Chain, Hop } from './chain.ts';

/** Where a mechanism is planted: the main branch's things before and after a hop. */
export interface Site {
  chain: Chain;
  hop: Hop;
  subject: string;
  object: string;
  /** Makes the first thing of a false branch. */
  decoy(evidence?: string, end?: number): string;
}

export interface Mechanism {
  /** Two of one family never share a hop. */
  family: string;
  /** Whether it writes the main branch's own record, in a way that hides it. A hop has one such at most. */
  hides?: boolean;
  /** Whether its hop must have a year, or must have none. */
  dated?: boolean;
  /** It completes "This comes of overlooking that at step 3 ...". */
  evidence: string;
  plant(site: Site): void;
}

const WITHDRAWN = `a record is withdrawn, as ${RECORD.notes} shows`;
const FORGED = `a record's only source is forged, as ${REGISTER.reviews} shows`;
const CORRECTED = `a record is replaced by another, as ${RECORD.notes} shows`;

function withdraw({ chain, hop, subject, decoy }: Site): void {
  const record = chain.record(hop, subject, decoy(WITHDRAWN));
  chain.archive.discuss(chain.archive.attach('annotation', record, RECORD.notes, NOTE.withdraws));
}

function forge({ chain, hop, subject, decoy }: Site): string {
  const forged = chain.archive.register({ finding: REVIEW.forged });
  chain.record(hop, subject, decoy(FORGED), { sources: [forged] });
  return forged;
}

/** Only the first of the records is filed under the subject. Each of the others replaces the one before it. */
function correct({ chain, hop, subject }: Site, objects: string[]): void {
  const { archive } = chain;
  objects
    .map((object, index) => chain.record(hop, index === 0 ? subject : undefined, object))
    .reduce((older, newer) => {
      const note = archive.attach('annotation', older, RECORD.notes, NOTE.replaces);
      archive.link(note, NOTE.replacement, newer);
      archive.discuss(note);
      return newer;
    });
}

export const MECHANISMS: Record<string, Mechanism> = {
  'withdrawn-record': { family: 'withdrawal', evidence: WITHDRAWN, plant: withdraw },
  'reinstated-record': {
    family: 'withdrawal',
    hides: true,
    evidence: `the withdrawal of a record is itself cancelled, as ${NOTE.notes} shows`,
    plant(site) {
      const { chain, hop, subject, object } = site;
      withdraw(site);
      const note = chain.archive.attach(
        'annotation',
        chain.record(hop, subject, object),
        RECORD.notes,
        NOTE.withdraws,
      );
      chain.archive.attach('annotation', note, NOTE.notes, NOTE.cancels);
    },
  },
  'invented-withdrawal': {
    family: 'withdrawal',
    hides: true,
    evidence: `a withdrawal is by a clerk who invented every entry, as ${NOTE.clerk} and the clerk's reviews show`,
    plant(site) {
      const { chain, hop, subject, object } = site;
      const { archive } = chain;
      withdraw(site);
      archive.discuss(
        archive.attach(
          'annotation',
          chain.record(hop, subject, object),
          RECORD.notes,
          NOTE.withdraws,
          archive.clerk(REVIEW.invented),
        ),
      );
    },
  },
  'corrected-record': {
    family: 'correction',
    hides: true,
    evidence: CORRECTED,
    plant: (site) => correct(site, [site.decoy(), site.object]),
  },
  'corrected-twice': {
    family: 'correction',
    hides: true,
    evidence: `a record's replacement is itself replaced, as its own ${RECORD.notes} shows`,
    plant: (site) => correct(site, [site.decoy(CORRECTED), site.decoy(), site.object]),
  },
  'forged-register': { family: 'forgery', evidence: FORGED, plant: forge },
  'copied-forgery': {
    family: 'forgery',
    evidence: `a record's only source goes back to a forgery, as ${REGISTER.original} and the original's reviews show`,
    plant({ chain, hop, subject, decoy }) {
      const { archive } = chain;
      const copy = archive.register({ original: archive.register({ finding: REVIEW.forged }) });
      chain.record(hop, subject, decoy(), {
        sources: [hop.isLong ? archive.register({ original: copy }) : copy],
      });
    },
  },
  'second-source': {
    family: 'forgery',
    hides: true,
    evidence: `a record in a forged register is also in a sound one, as ${RECORD.source} shows`,
    plant(site) {
      const { chain, hop, subject, object } = site;
      chain.record(hop, subject, object, { sources: [forge(site), chain.archive.register()] });
    },
  },
  'overturned-review': {
    family: 'forgery',
    hides: true,
    evidence: `the finding that a register is forged is overturned, as ${REVIEW.appeals} shows`,
    plant(site) {
      const { chain, hop, subject, object } = site;
      forge(site);
      chain.record(hop, subject, object, {
        sources: [chain.archive.register({ finding: REVIEW.forged, later: REVIEW.overturns })],
      });
    },
  },
  'false-clerk': {
    family: 'clerk',
    evidence: `a record's clerk invented every entry, as ${CLERK.reviews} shows`,
    plant: ({ chain, hop, subject, decoy }) =>
      chain.record(hop, subject, decoy(), { clerk: chain.archive.clerk(REVIEW.invented) }),
  },
  'other-calendar': {
    family: 'calendar',
    hides: true,
    dated: true,
    evidence: `a register counts years in another calendar, as ${CALENDAR.ahead} shows`,
    plant({ chain, hop, subject, object, decoy }) {
      const { year = 0, ahead } = hop;
      const sources = [chain.archive.register({ ahead })];
      chain.record(hop, subject, object, { sources, years: [year + ahead - 1, year + ahead + 1] });
      chain.record(hop, subject, decoy(), { sources, years: [year - 2, year + 1] });
    },
  },
  'outlived-record': {
    family: 'end',
    dated: true,
    evidence:
      'a record with no last year leads to something that had ended before the year asked about, as its attributes show',
    plant({ chain, hop, subject, decoy }) {
      const { year = 0 } = hop;
      chain.record(hop, subject, decoy(undefined, year - chain.archive.random.int(2, 6)), {
        years: [year - 11],
      });
    },
  },
  'entered-twice': {
    family: 'twin',
    hides: true,
    evidence:
      'one of the things that the step starts from has a second entry with further records, as its annotations show',
    plant({ chain, hop, subject, object }) {
      const { archive } = chain;
      const { from } = hop.tie;
      const twin = (id: string): string => {
        const [note, other] = [archive.annotation(), archive.thing(from)];
        archive.link(id, notesOf(from), note);
        archive.link(note, twinOf(from), other);
        return other;
      };
      chain.record(hop, hop.isLong ? twin(twin(subject)) : twin(subject), object);
    },
  },
  'older-index': {
    family: 'index',
    hides: true,
    dated: false,
    evidence: 'one tie has no record, and stands only in the old index under another name',
    plant: ({ chain, hop: { tie }, subject, object }) =>
      chain.archive.link(subject, indexed(tie.from, tie.synonym), object),
  },
};

/** It belongs to the last hop of a question for the greatest, which then has only a lookalike and other years. */
export const NO_ANSWER = 'no-answer';

export const lookalikeEvidence = ({ tie }: Hop): string =>
  `the tie asked for is that of ${tie.role}_records, and not ${tie.lookalike}_records`;
