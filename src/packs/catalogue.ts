import { InputError } from '../core/errors.ts';
import type { PackInfo } from '../core/pack.ts';
import { MANIFESTS } from '../envs/registry.ts';

export interface CataloguePack extends PackInfo {
  env: string;
}

/** The level of each round of the quick pack. */
export const QUICK_LEVELS = [1, 1, 2, 3];

/** Like `HARD`, it belongs to no single environment. */
export const QUICK: CataloguePack = {
  id: 'quick',
  env: 'quick',
  title: 'A short sample of every built-in pack',
  tasks: QUICK_LEVELS.length * MANIFESTS.length,
  builtIn: true,
  protocol: 'lenient',
  differences: [
    'Episodes have fewer steps, and replies fewer tokens, than in the packs that they come from.',
  ],
};

const OF_ONE_ENVIRONMENT = MANIFESTS.flatMap(({ id, packs }) => packs.map((pack) => ({ ...pack, env: id })));

export const HARD_PACKS = OF_ONE_ENVIRONMENT.filter(({ hard }) => hard);

/** How many tasks `HARD` takes from each hard pack. */
export const HARD_SHARE = 6;

export const HARD: CataloguePack = {
  id: 'hard',
  env: 'hard',
  title: 'A sample of every hard pack',
  tasks: HARD_SHARE * HARD_PACKS.length,
  builtIn: true,
  hard: true,
  metric: 'success rate',
  protocol: 'lenient',
};

/** The packs that sample several environments. Their task ids start with the environment's, as in `db/count-1`. */
export const MIXED_PACKS = [QUICK, HARD];

export const isMixed = (pack: string): boolean => MIXED_PACKS.some(({ id }) => id === pack);

/** Whether a pack is an environment's built-in pack of levels 1 to 3. The Benchtop index is made of these. */
export const isIndexed = (pack: string): boolean => MANIFESTS.some(({ id }) => id === pack);

/** Every built-in and official pack. */
export const CATALOGUE: CataloguePack[] = [...OF_ONE_ENVIRONMENT, ...MIXED_PACKS];

/** Whether an official pack is a dev set, a function-calling release or a translation, which few users want. */
export const isVariant = (pack: string): boolean => /-dev$|-fc\/|-zh$/.test(pack);

export function lookUpPack(id: string): CataloguePack | undefined {
  return CATALOGUE.find((pack) => pack.id === id);
}

/** The ids that a user's pack may not have. Those of the hard packs were free in version 0.1.0, so they stay free. */
export function isReserved(id: string): boolean {
  const pack = lookUpPack(id);
  return pack !== undefined && !pack.hard;
}

export function findPack(id: string): CataloguePack {
  const pack = lookUpPack(id);
  if (pack) return pack;
  throw new InputError(
    `There is no pack or file "${id}". The packs are: ${CATALOGUE.map(({ id }) => id).join(', ')}.`,
  );
}
