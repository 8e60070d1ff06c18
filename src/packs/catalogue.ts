import { InputError } from '../core/errors.ts';
import type { PackInfo } from '../core/pack.ts';
import { MANIFESTS } from '../envs/registry.ts';

export interface CataloguePack extends PackInfo {
  env: string;
}

/** Every built-in and official pack. */
export const CATALOGUE: CataloguePack[] = MANIFESTS.flatMap(({ id, packs }) =>
  packs.map((pack) => ({ ...pack, env: id })),
);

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
