import { isNamed, messageOf } from '../../core/errors.ts';
import type { LargeFile, OwnFileInfo, Task, TextFile } from '../../core/pack.ts';
import type { ProtocolName } from '../../core/settings.ts';
import type { DecodedFile } from '../../lib/decode.ts';

/** Files that a user has brought together. Every environment is offered all of them. */
export interface Offer {
  files: File[];
  /** Files that are not meant to be run, but may go with these: an earlier drop, or the launcher's data folders. */
  beside: LargeFile[];
  /** The official packs that the user's data should fill, among those that cannot be downloaded. */
  fill: string[];
  /** Whether this is a stored pack's file. It was accepted once, so a reader that has grown stricter must still take it. */
  stored?: boolean;
  /** A file's text, decoded once for all who ask. It is `undefined` if the file is not text, or is too large. */
  textOf(file: File): Promise<DecodedFile | undefined>;
}

export interface FoundPack<T extends Task = Task> {
  tasks: T[];
  /** What is stored. It must give the same tasks when it is offered again alone, so several files are joined in one. */
  file: File;
  /** The ids that the pack is stored under, where that is not the file's name. The first is the one to run. */
  ids?: string[];
  /** The default is `text`. */
  protocol?: ProtocolName;
  about?: OwnFileInfo;
}

/** Some files are an environment's: they hold these tasks, or they have this problem. */
export type Claim<T extends Task = Task> = { files: LargeFile[] } & (
  { packs: FoundPack<T>[] } | { problem: string }
);

/** The one hook that turns files into tasks. It makes no claim on a file that is not its own. */
export type Importer<T extends Task = Task> = (offer: Offer) => Promise<Claim<T>[]>;

type Eventually<T> = T | Promise<T>;

/** Claims some files, unless `read` gives `undefined`. An `InputError` from it becomes the claim's problem. */
export async function claim<T extends Task>(
  files: LargeFile[],
  read: () => Eventually<FoundPack<T>[] | undefined>,
): Promise<Claim<T>[]> {
  try {
    const packs = await read();
    return packs ? [{ files, packs }] : [];
  } catch (error) {
    if (!isNamed(error, 'InputError')) throw error;
    return [{ files, problem: messageOf(error) }];
  }
}

/** Adds the notes on how a pack's files were decoded to what the user is told about it. */
export function withNotes<P extends Pick<FoundPack, 'about'>>(pack: P, notes: string[] = []): P {
  if (notes.length === 0) return pack;
  const { about = { personal: false, notes: [] } } = pack;
  return { ...pack, about: { ...about, notes: [...notes, ...about.notes] } };
}

/** An importer of text files that are each a pack. `read` gives `undefined` for a file of another kind. */
export function eachText<T extends Task>(
  read: (text: TextFile) => Eventually<Omit<FoundPack<T>, 'file'> | undefined>,
): Importer<T> {
  return async ({ files, textOf }) => {
    const claims: Claim<T>[] = [];
    for (const file of files) {
      const found = await claim([file], async () => {
        const text = await textOf(file);
        const pack = text && (await read(text));
        return pack && [{ ...withNotes(pack, text.notes), file }];
      });
      claims.push(...found);
    }
    return claims;
  };
}
