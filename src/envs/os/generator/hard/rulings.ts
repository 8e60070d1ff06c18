import type { Probe } from '../../task.ts';
import type { Remedy, Site, Transfer } from './site.ts';

/** What a note of the desk means. */
export interface Note {
  number: number;
  /** Whether its writer had a say. */
  hasSay: boolean;
  transfer?: Transfer;
  remedy?: Remedy;
  withdraws?: Note;
  condition?: { note: Note; stands: boolean };
}

/** The note that holds for each transfer. Withdrawals and conditions name only earlier notes, and no withdrawal has a condition. */
function rulingsOf(notes: Note[]): Map<Transfer, Note> {
  const standing = new Set(notes.filter(({ hasSay }) => hasSay));
  for (const note of notes.toReversed())
    if (note.withdraws && standing.has(note)) standing.delete(note.withdraws);
  const rulings = new Map<Transfer, Note>();
  for (const note of notes) {
    const { condition, transfer, remedy } = note;
    if (condition && standing.has(condition.note) !== condition.stands) standing.delete(note);
    if (transfer && remedy && standing.has(note)) rulings.set(transfer, note);
  }
  return rulings;
}

export const remediesOf = (notes: Note[]): Map<Transfer, Remedy> =>
  new Map([...rulingsOf(notes)].map(([transfer, { remedy }]) => [transfer, remedy as Remedy]));

/** The billed transfers that notes try to decide about, each with the note that holds. */
export function disputesOf(site: Site, notes: Note[]): Probe['items'] {
  const rulings = rulingsOf(notes);
  const latest = new Map(
    notes.flatMap((note) => (note.transfer && note.remedy ? [[note.transfer, note] as const] : [])),
  );
  return [...latest]
    .filter(([transfer]) => site.counts(transfer))
    .map(([transfer, { number }]) => {
      const ruling = rulings.get(transfer);
      const verdict = ruling ? `note #${ruling.number} holds` : `note #${number} does not stand`;
      return {
        what: `${transfer.req} on ${transfer.worker}, for which ${verdict} (see desk.log)`,
        amount: transfer.bytes,
      };
    });
}
