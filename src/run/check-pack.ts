import { InputError } from '../core/errors.ts';
import { findManifest } from '../envs/registry.ts';
import { isMixed } from '../packs/catalogue.ts';
import { loadPack } from '../packs/load.ts';
import { readPinned } from '../packs/pinned.ts';
import type { PackRef } from '../store/run.ts';
import { checkContract, type ContractOptions, type ContractResult } from './contract.ts';

/** Checks the contract on a pack's tasks, as *Check it* and `benchtop check` do. */
export async function checkPack(
  pack: PackRef,
  given: Pick<ContractOptions, 'signal' | 'onResult'>,
): Promise<ContractResult[]> {
  if (!pack.file && isMixed(pack.id))
    throw new InputError(`${pack.id} mixes environments. Check one at a time.`);
  const { env, protocol, tasks } = await loadPack(pack, 0);
  const { load, instant: options = {} } = findManifest(env);
  const environment = await load();
  const services = environment.services?.(options, readPinned);
  return checkContract({ env, environment, tasks, protocol }, { ...given, options, services });
}
