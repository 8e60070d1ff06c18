import { messageOf } from '../core/errors.ts';
import { describeLoss, readBundle, type BundleEntry, type BundleFormat } from '../store/bundle.ts';

export type Restorers = Record<string, (entry: BundleEntry) => Promise<void>>;

/** Puts back each entry of a file by its kind, in the order of the restorers. One that fails does not stop the others, and is named in the notes. */
export async function restore(format: BundleFormat, file: File, restorers: Restorers): Promise<string[]> {
  const { entries, lost } = await readBundle(format, file);
  const notes = new Set(describeLoss(file, lost));
  const kinds = Object.keys(restorers);
  for (const entry of entries.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind))) {
    try {
      if (Object.hasOwn(restorers, entry.kind)) await restorers[entry.kind]?.(entry);
      else notes.add(`It holds something that this version does not know ("${entry.kind}").`);
    } catch (error) {
      notes.add(messageOf(error));
    }
  }
  return [...notes];
}
