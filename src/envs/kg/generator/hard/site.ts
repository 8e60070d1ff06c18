import type { Thing } from '../../../../../fixtures/kg/harbour-words.ts';
import { NOTE, notesOf, RECORD, REGISTER, twinOf, type Finding } from './archive.ts';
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

export const WITHDRAWN = `a record is withdrawn, as ${RECORD.notes} shows`;
export const FORGED = `a record's only source is forged, as ${REGISTER.reviews} or their later ones show`;
export const CORRECTED = `a record is replaced by another, as ${RECORD.notes} shows`;

/** A clerk who is found to have invented every entry. */
export const liar = ({ chain, hop }: Site, finding: Partial<Finding> = {}): string =>
  chain.archive.clerk({ isLate: hop.isLong, ...finding });

/** A register that is found to be forged. */
export const forged = ({ chain, hop }: Site, finding: Partial<Finding> = {}): string =>
  chain.archive.register({ finding: { isLate: hop.isLong, ...finding } });

/** A false record whose only source is forged. It gives that source. */
export function forge(site: Site): string {
  const register = forged(site);
  site.chain.record(site.hop, site.subject, site.decoy(FORGED), { sources: [register] });
  return register;
}

/** A record that leads to `object`, and is withdrawn. It gives the withdrawal. */
export function withdraw({ chain, hop, subject }: Site, object: string, clerk?: string): string {
  const record = chain.record(hop, subject, object);
  const note = chain.archive.attach('annotation', record, RECORD.notes, NOTE.withdraws, clerk);
  chain.archive.discuss(note);
  return note;
}

export function cancel({ chain }: Site, note: string, clerk?: string): void {
  chain.archive.attach('annotation', note, NOTE.notes, NOTE.cancels, clerk);
}

/** Only the first of the records is filed under the subject. Each of the others replaces the one before it. */
export function correct({ chain, hop, subject }: Site, objects: string[], clerk?: string): void {
  const { archive } = chain;
  objects
    .map((object, index) => chain.record(hop, index === 0 ? subject : undefined, object))
    .reduce((older, newer) => {
      const note = archive.attach('annotation', older, RECORD.notes, NOTE.replaces, clerk);
      archive.link(note, NOTE.replacement, newer);
      archive.discuss(note);
      return newer;
    });
}

/** A second entry for a thing. Each of the two has an annotation that names the other. */
export function twin({ chain: { archive } }: Site, thing: Thing, id: string, clerk?: string): string {
  const other = archive.thing(thing);
  for (const [from, to] of [
    [id, other],
    [other, id],
  ] as const) {
    const note = archive.annotation(clerk);
    archive.link(from, notesOf(thing), note);
    archive.link(note, twinOf(thing), to);
  }
  return other;
}
