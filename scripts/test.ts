import { spawnSync } from 'node:child_process';
import { ensureBrowser } from '../src/cli/browser.ts';
import { messageOf } from '../src/core/errors.ts';

try {
  ensureBrowser();
} catch (error) {
  console.error(messageOf(error));
  process.exit(2);
}
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exitCode =
  spawnSync(process.execPath, vitest, { stdio: 'inherit', env: { ...process.env, NODE_ENV: 'test' } })
    .status ?? 1;
