import { InputError } from '../core/errors.ts';
import type { PackInfo } from '../core/pack.ts';
import { MANIFESTS } from '../envs/registry.ts';

export interface CataloguePack extends PackInfo {
  env: string;
}

/** The level of each round of the quick pack. */
export const QUICK_LEVELS = [1, 1, 2, 3];

/** The one pack that belongs to no single environment. */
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

/** Every built-in and official pack. */
export const CATALOGUE: CataloguePack[] = [
  ...MANIFESTS.flatMap(({ id, packs }) => packs.map((pack) => ({ ...pack, env: id }))),
  QUICK,
];

export function lookUpPack(id: string): CataloguePack | undefined {
  return CATALOGUE.find((pack) => pack.id === id);
}

export function findPack(id: string): CataloguePack {
  const pack = lookUpPack(id);
  if (pack) return pack;
  throw new InputError(
    `There is no pack or file "${id}". The packs are: ${CATALOGUE.map(({ id }) => id).join(', ')}.`,
  );
}
