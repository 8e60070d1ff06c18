import type { Manifest } from '../core/environment.ts';
import { InputError } from '../core/errors.ts';
import { browse } from './browse/manifest.ts';
import { cards } from './cards/manifest.ts';
import { db } from './db/manifest.ts';
import { household } from './household/manifest.ts';
import { kg } from './kg/manifest.ts';
import { ledger } from './ledger/manifest.ts';
import { os } from './os/manifest.ts';
import { puzzles } from './puzzles/manifest.ts';
import { retail } from './retail/manifest.ts';
import { shop } from './shop/manifest.ts';
import { toolbox } from './toolbox/manifest.ts';

/** Every environment. Adding one takes its folder and a line here. */
export const MANIFESTS: Manifest[] = [
  db,
  os,
  kg,
  cards,
  puzzles,
  household,
  shop,
  browse,
  retail,
  toolbox,
  ledger,
];

export function findManifest(id: string): Manifest {
  const manifest = MANIFESTS.find((candidate) => candidate.id === id);
  if (manifest) return manifest;
  throw new InputError(
    `There is no environment "${id}". There are: ${MANIFESTS.map(({ id }) => id).join(', ')}.`,
  );
}
