import type { RegisteredManifest } from '../envs/kit/manifest.ts';
import { MANIFESTS, WITH_HOST } from '../envs/registry.ts';
import { HARD, HARD_PACKS, isReserved, lookUpPack, QUICK } from './catalogue.ts';

/** The environments that these packs may play in. The quick pack and a user's own pack may play in any. */
export function manifestsOf(packs: { id: string; file?: unknown }[]): RegisteredManifest[] {
  const envs = packs.map(({ id, file }) => (file && !isReserved(id) ? undefined : lookUpPack(id)?.env));
  if (envs.includes(undefined)) return WITH_HOST;
  if (envs.includes(HARD.env)) envs.push(...HARD_PACKS.map(({ env }) => env));
  return MANIFESTS.filter(({ id }) => envs.some((env) => env === id || env === QUICK.env));
}
