import * as z from 'zod/mini';
import { check } from '../core/check.ts';
import { InputError } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';

/**
 * A kit, a backup or a Linux image is one line of JSON that lists its entries, followed by each entry's bytes. Unlike a zip, this
 * can be written and read in slices, so a model is never copied into memory, and there is no limit at 4 GB.
 */

const VERSION = 1;
const MAX_INDEX_BYTES = 16 * 2 ** 20;
const KINDS = { 'benchtop-kit': 'kit', 'benchtop-backup': 'backup', 'benchtop-image': 'Linux image' };
export type BundleFormat = keyof typeof KINDS;

const entrySchema = z.object({
  kind: z.string(),
  name: z.string(),
  bytes: z.int().check(z.gte(0)),
  type: z.optional(z.string()),
  /** Any further data that is needed to restore an entry of this kind. */
  about: z.optional(z.record(z.string(), z.unknown())),
});
const indexSchema = z.object({ version: z.int(), entries: z.array(entrySchema) });

export interface BundleEntry extends Pick<z.infer<typeof entrySchema>, 'kind' | 'name' | 'about'> {
  content: Blob;
}

export function writeBundle(format: BundleFormat, entries: BundleEntry[]): Blob {
  const listed = entries.map(({ content, ...entry }) => ({
    ...entry,
    bytes: content.size,
    type: content.type,
  }));
  const index = JSON.stringify({ format, version: VERSION, entries: listed });
  return new Blob([`${index}\n`, ...entries.map(({ content }) => content)]);
}

/** Reads the complete entries of a file, and names those that are missing because the file is cut off. */
export async function readBundle(
  format: BundleFormat,
  file: File,
): Promise<{ entries: BundleEntry[]; lost: string[] }> {
  const start = new Uint8Array(await file.slice(0, MAX_INDEX_BYTES).arrayBuffer());
  const end = start.indexOf(0x0a);
  const line = new TextDecoder().decode(start.subarray(0, end < 0 ? 100 : end));
  const found = /^\{"format":"([\w-]+)"/.exec(line)?.[1];
  if (found !== format) {
    const other = Object.entries(KINDS).find(([name]) => name === found)?.[1];
    throw new InputError(`${file.name} is ${other ? `a ${other}, ` : ''}not a Benchtop ${KINDS[format]}.`);
  }
  const json = parseJson(line);
  if (json === undefined)
    throw new InputError(`${file.name} is cut off or damaged in its list of contents. Copy it again.`);
  const { version } = check(z.pick(indexSchema, { version: true }), json, file.name);
  if (version > VERSION)
    throw new InputError(`${file.name} was made by a newer Benchtop. Update to open it.`);

  const [entries, lost]: [BundleEntry[], string[]] = [[], []];
  let offset = end + 1;
  for (const { bytes, type, ...entry } of check(indexSchema, json, file.name).entries) {
    const content = file.slice(offset, (offset += bytes), type);
    if (content.size === bytes) entries.push({ ...entry, content });
    else lost.push(entry.name);
  }
  return { entries, lost };
}

export function describeLoss({ name }: File, lost: string[]): string[] {
  return lost.length > 0
    ? [`${name} is cut off, so its last ${lost.length} of the listed entries are missing. The rest was read.`]
    : [];
}
