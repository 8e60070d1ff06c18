import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Pair } from '../run/experiment/pairs.ts';
import type { NamedRunFile } from '../store/run-file.ts';
import { newId, placeOf, type Place } from '../store/run.ts';
import { hasContent, isFolder } from './disk.ts';
import { readRunOnDisk } from './run-on-disk.ts';

/** The folder of an experiment, which has a run file for each pair. */

const MAX_PART_LENGTH = 60;

/** A name as part of a file's name. If it had to be changed for that, a hash of the whole keeps it apart from others. */
function safeName(name: string): string {
  const words = name.match(/[a-z\d]+(?:[._][a-z\d]+)*/gi) ?? [];
  const safe = words.join('-').slice(0, MAX_PART_LENGTH);
  if (safe === name) return name;
  return [safe, createHash('sha256').update(name).digest('hex').slice(0, 8)].filter(Boolean).join('-');
}

export const fileNameOf = ({ model, agent }: Pick<Pair, 'model' | 'agent'>): string =>
  `${safeName(model)}--${safeName(agent)}.jsonl`;

export function checkFolder(flag: string, folder: string): void {
  if (existsSync(folder) && !isFolder(folder))
    throw new InputError(`${flag}: ${folder} is a file. An experiment takes a folder.`);
}

export async function readPairFile(
  folder: string,
  name: string,
  onlyHeader = false,
): Promise<NamedRunFile | undefined> {
  const file = path.join(folder, name);
  return hasContent(file) ? { ...(await readRunOnDisk(file, file, onlyHeader)), name } : undefined;
}

/**
 * The place of each pair. One that has a file keeps its number. A new one gets a number that no file in the folder
 * has, not even that of a pair which has since been taken out of the experiment.
 */
export async function findPlaces(folder: string, pairs: Pair[], title: string): Promise<Place[]> {
  const known = new Map<string, Place | undefined>();
  for (const name of readdirSync(folder).filter((name) => /--.*\.jsonl$/.test(name))) {
    // A file that cannot be read is refused later, if it is a pair's own.
    const file = await readPairFile(folder, name, true).catch(() => undefined);
    known.set(name, file && placeOf(file.run));
  }
  const id = pairs.map((pair) => known.get(fileNameOf(pair))).find(Boolean)?.id ?? newId();
  let next = Math.max(-1, ...[...known.values()].map((place) => place?.entrant ?? -1)) + 1;
  return pairs.map(({ model, agent }) => {
    const earlier = known.get(fileNameOf({ model, agent }));
    const isOwn = earlier?.id === id && earlier.model === model && earlier.agent === agent;
    return { id, entrant: isOwn ? earlier.entrant : next++, title, model, agent };
  });
}
