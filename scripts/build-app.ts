import { existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { APP_FOLDER } from '../src/cli/server.ts';

const ROOT = path.resolve(import.meta.dirname, '..');
const SOURCES = [
  'src',
  'workers',
  'fixtures',
  'public',
  'index.html',
  'player.html',
  'vite.config.ts',
  'scripts/build-atlas.ts',
  'scripts/build',
  'scripts/bundle-as-text.ts',
  'package-lock.json',
  // The manual is made of these.
  'README.md',
  'CONTRIBUTING.md',
  'docs',
  'examples',
];

function lastChange(target: string): number {
  const entry = statSync(target);
  const inner = entry.isDirectory()
    ? readdirSync(target).map((name) => lastChange(path.join(target, name)))
    : [];
  return Math.max(entry.mtimeMs, ...inner);
}

/** Whether a built file is newer than the page's sources, and than `more`. */
export function isFresh(built = path.join(APP_FOLDER, 'index.html'), ...more: string[]): boolean {
  const isOlder = (source: string): boolean => lastChange(path.join(ROOT, source)) <= lastChange(built);
  return existsSync(built) && [...SOURCES, ...more].every(isOlder);
}

/** Builds the page unless the build is newer than every source. */
export async function buildAppIfStale(): Promise<void> {
  if (isFresh()) return;
  console.error('Building the page.');
  // Several launchers may start together, as shards do. Each builds into its own folder, and the first to finish is
  // used.
  const outDir = `${APP_FOLDER}-${process.pid}`;
  const { build } = await import('vite');
  await build({ root: ROOT, logLevel: 'error', build: { outDir } });
  if (!isFresh()) {
    rmSync(APP_FOLDER, { recursive: true, force: true });
    renameSync(outDir, APP_FOLDER);
  }
  rmSync(outDir, { recursive: true, force: true });
}
