import type { TextFile } from '../../core/pack.ts';
import { claim, eachText, withNotes, type Claim, type FoundPack, type Offer } from '../kit/import.ts';
import { findLedgers, isBundle, LEDGER } from './own/folder.ts';

async function read(text: TextFile): Promise<Omit<FoundPack, 'file'>> {
  const { tasks, notes } = (await import('./own/read-books.ts')).readBooks(text);
  return { tasks, about: { personal: true, notes } };
}

/** A file that gives no tasks, such as a list of accounts, does not stop a ledger beside it. It is named in a note. */
function withoutStrays(claims: Claim[]): Claim[] {
  const notes = claims.flatMap((found) =>
    'problem' in found ? `Left out: ${found.problem.split('\n')[0]}` : [],
  );
  if (notes.length === claims.length) return claims;
  return claims.flatMap((found) =>
    'packs' in found ? { ...found, packs: found.packs.map((pack) => withNotes(pack, notes)) } : [],
  );
}

/** Each ledger in a folder becomes a pack, with all the files that it includes. */
export async function importFiles(offer: Offer): Promise<Claim[]> {
  const found: Claim[] = [];
  for (const { parts, join, notes } of await findLedgers(offer.files)) {
    const ledger = await claim(parts, async () => {
      const file = await join();
      return [{ ...withNotes(await read({ name: file.name, text: await file.text() }), notes), file }];
    });
    found.push(...ledger);
  }
  const claims = withoutStrays(found);
  // What is left may be a stored bundle, or a ledger with an unusual file name.
  const left = offer.files.filter((file) => claims.every(({ files }) => !files.includes(file)));
  const importLeft = eachText((text) =>
    isBundle(text.text) || LEDGER.test(text.text) ? read(text) : undefined,
  );
  return [...claims, ...(await importLeft({ ...offer, files: left }))];
}
