import { execFileSync } from 'node:child_process';

/** Vitest runs this before the tests of `test/e2e`. Under the tests' own `NODE_ENV`, Vite would build for development. */
export function setup() {
  const env = { ...process.env, NODE_ENV: 'production', VITEST: undefined };
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build-stale.ts'], { env, stdio: 'inherit' });
}
