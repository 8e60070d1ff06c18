import { CALENDAR, CLERK, endOf, indexed, NOTE, RECORD, REGISTER, REVIEW } from './archive.ts';
import type { Hop } from './chain.ts';
import {
  cancel,
  correct,
  CORRECTED,
  forge,
  forged,
  FORGED,
  liar,
  twin,
  withdraw,
  WITHDRAWN,
  type Site,
} from './site.ts';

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

const BY_LIAR = "is by a clerk who invented every entry, as that clerk's reviews or their later ones show";

export const MECHANISMS: Record<string, Mechanism> = {
  'late-withdrawal': {
    family: 'withdrawal',
    evidence: `a doubt about a record is followed by its withdrawal, as ${NOTE.notes} shows`,
    plant({ chain, hop, subject, decoy }) {
      const { archive } = chain;
      const [record, note] = [chain.record(hop, subject, decoy()), archive.annotation()];
      archive.link(archive.attach('annotation', record, RECORD.notes, NOTE.doubts), NOTE.notes, note);
      archive.link(note, NOTE.withdraws, record);
    },
  },
  'invented-withdrawal': {
    family: 'withdrawal',
    hides: true,
    evidence: `a withdrawal ${BY_LIAR}`,
    plant(site) {
      withdraw(site, site.decoy(WITHDRAWN));
      withdraw(site, site.object, liar(site));
    },
  },
  'invented-cancellation': {
    family: 'withdrawal',
    evidence: `the cancellation of a withdrawal ${BY_LIAR}`,
    plant(site) {
      withdraw(site, site.decoy(WITHDRAWN));
      cancel(site, withdraw(site, site.chain.branch(site.hop)));
      cancel(site, withdraw(site, site.decoy()), liar(site));
    },
  },
  'cleared-clerk': {
    family: 'withdrawal',
    evidence: `the finding against the clerk of a withdrawal is overturned, as ${REVIEW.appeals} shows`,
    plant(site) {
      withdraw(site, site.decoy(WITHDRAWN));
      withdraw(site, site.chain.branch(site.hop), liar(site));
      withdraw(site, site.decoy(), liar(site, { appeal: {} }));
    },
  },
  'corrected-twice': {
    family: 'correction',
    hides: true,
    evidence: `a record's replacement is itself replaced, as its own ${RECORD.notes} shows`,
    plant: (site) => correct(site, [site.decoy(CORRECTED), site.decoy(), site.object]),
  },
  'invented-correction': {
    family: 'correction',
    hides: true,
    evidence: `the annotation that replaces a record ${BY_LIAR}`,
    plant(site) {
      correct(site, [site.decoy(CORRECTED), site.chain.branch(site.hop)]);
      correct(site, [site.object, site.decoy()], liar(site));
    },
  },
  'forged-register': { family: 'forgery', evidence: FORGED, plant: forge },
  'copied-forgery': {
    family: 'forgery',
    evidence: `a record's only source goes back to a forgery, as ${REGISTER.original} and the original's reviews or their later ones show`,
    plant(site) {
      const { chain, hop, subject, decoy } = site;
      const copy = chain.archive.register({ original: forged(site) });
      const sources = [hop.isLong ? copy : chain.archive.register({ original: copy })];
      chain.record(hop, subject, decoy(), { sources });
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
  'invented-review': {
    family: 'forgery',
    hides: true,
    evidence: `a finding of forgery ${BY_LIAR}`,
    plant(site) {
      const { chain, hop, subject, object } = site;
      forge(site);
      chain.record(hop, subject, object, { sources: [forged(site, { clerk: liar(site) })] });
    },
  },
  'invented-appeal': {
    family: 'forgery',
    evidence: `the review that overturns a finding of forgery ${BY_LIAR}`,
    plant(site) {
      const { chain, hop, subject, decoy } = site;
      forge(site);
      chain.record(hop, subject, chain.branch(hop), { sources: [forged(site, { appeal: {} })] });
      chain.record(hop, subject, decoy(), { sources: [forged(site, { appeal: { clerk: liar(site) } })] });
    },
  },
  'false-clerk': {
    family: 'clerk',
    evidence: `a record's clerk invented every entry, as ${CLERK.reviews} or their later ones show`,
    plant: (site) => site.chain.record(site.hop, site.subject, site.decoy(), { clerk: liar(site) }),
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
  'outlived-twin': {
    family: 'end',
    dated: true,
    evidence:
      'a record with no last year leads to something that had ended before the year asked about, as the attributes of its second entry show',
    plant(site) {
      const { chain, hop, subject, decoy } = site;
      const { year = 0, tie } = hop;
      const ended = decoy(undefined, 0);
      chain.record(hop, subject, ended, { years: [year - 11] });
      chain.archive.set(twin(site, tie.to, ended), endOf(tie.to), year - chain.archive.random.int(2, 6));
    },
  },
  'invented-twin': {
    family: 'twin',
    evidence: `the annotation that gives a thing a second entry ${BY_LIAR}`,
    plant(site) {
      const { chain, hop, subject, decoy } = site;
      chain.record(hop, twin(site, hop.tie.from, subject), chain.branch(hop));
      chain.record(hop, twin(site, hop.tie.from, subject, liar(site)), decoy());
    },
  },
  'entered-twice': {
    family: 'twin',
    hides: true,
    evidence:
      'one of the things that the step starts from has a second entry with further records, as its annotations show',
    plant(site) {
      const { chain, hop, subject, object } = site;
      const second = twin(site, hop.tie.from, subject);
      chain.record(hop, hop.isLong ? twin(site, hop.tie.from, second) : second, object);
    },
  },
  'older-index': {
    family: 'index',
    hides: true,
    dated: false,
    evidence: 'one tie has no record, and stands only in the old index',
    plant: ({ chain, hop: { tie }, subject, object }) =>
      chain.archive.link(subject, indexed(tie.from, tie.role), object),
  },
};

/** It belongs to the last hop of a question for the greatest, which then has only a lookalike and other years. */
export const NO_ANSWER = 'no-answer';

export const lookalikeEvidence = ({ tie }: Hop): string =>
  `the tie asked for is that of ${tie.role}_records, and not ${tie.lookalike}_records`;
