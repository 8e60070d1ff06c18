import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { indexByHash } from '../src/cli/disk.ts';
import type { PackSource } from '../src/core/pack.ts';

const BESIDE_CHECKOUT = path.resolve(import.meta.dirname, '../../shared/data');

/** The folders named with `--data`, or else the official data beside the checkout, if it is there. */
export function dataFolders(named: string[] = []): string[] {
  return named.length > 0 ? named : [BESIDE_CHECKOUT].filter(existsSync);
}

/** Lets Node load an official pack from folders, as the page would from its cache. */
export async function folderSource(folders: string[]): Promise<PackSource> {
  const index = await indexByHash(folders);
  return {
    seed: 0,
    async read({ name, sha256 }) {
      const file = index.get(sha256);
      if (!file)
        throw new Error(`${name} (sha256 ${sha256}) is in no data folder. Name one that has it with --data.`);
      return readFile(file);
    },
  };
}
