import { MAX_PACK_BYTES } from '../common/limits.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { CATALOGUE } from './catalogue.ts';
import { sha256 } from './digest.ts';

async function isPinned(file: File): Promise<boolean> {
  if (file.size > MAX_PACK_BYTES) return false;
  const hash = await sha256(new Uint8Array(await file.arrayBuffer()));
  return CATALOGUE.some(({ files = [] }) => files.some((pinned) => pinned.sha256 === hash));
}

async function areAllPinned(files: File[]): Promise<boolean> {
  for (const file of files) if (!(await isPinned(file))) return false;
  return true;
}

/** Puts one task file in the place of each set. An official pack's own files stay as they are, unless `asIs`. */
export async function joinFileSets(files: File[], asIs: boolean): Promise<File[]> {
  const joined: File[] = [];
  const used = new Set<File>();
  for (const { findFileSets } of MANIFESTS) {
    for (const { parts, join } of (await findFileSets?.(files)) ?? []) {
      if (!asIs && (await areAllPinned(parts))) continue;
      joined.push(await join());
      for (const part of parts) used.add(part);
    }
  }
  return [...joined, ...files.filter((file) => !used.has(file))];
}
