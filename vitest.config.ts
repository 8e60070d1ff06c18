import { readdirSync, readFileSync } from 'node:fs';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findBrowser, QUIET_FLAGS } from './src/cli/browser.ts';

/** A wait that is long enough on a slow and busy machine costs nothing on a fast one. */
const PATIENCE = { testTimeout: 180_000, hookTimeout: 180_000, expect: { poll: { timeout: 60_000 } } };

/** The files of a project share the modules that they load, so those that replace a module are a project apart. */
const MOCKING = readdirSync(`${import.meta.dirname}/test/unit`, { recursive: true, encoding: 'utf8' })
  .map((name) => `test/unit/${name.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => readFileSync(`${import.meta.dirname}/${file}`, 'utf8').includes('vi.mock('));

/** A sandbox would start a process of its own each time. The tests of what sandboxes keep apart are in `test/e2e`. */
const BROWSER_FLAGS = QUIET_FLAGS.map((flag) =>
  flag.startsWith('--disable-features=') ? `${flag},IsolateSandboxedIframes` : flag,
);

export default defineConfig({
  test: {
    ...PATIENCE,
    // The third worker keeps two cores busy while a test waits for a time limit.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/unit/**/*.test.ts'], exclude: MOCKING, isolate: false },
      },
      { extends: true, test: { name: 'unit-mocking', include: MOCKING } },
      {
        extends: './vite.config.ts',
        // Workers import these lazily. Found late, they would make Vite reload the page in mid-test.
        optimizeDeps: { entries: ['workers/*.ts', 'test/browser/**/*.test.ts'] },
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          ...PATIENCE,
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS } }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          globalSetup: 'test/support/build.ts',
          isolate: false,
        },
      },
    ],
  },
});
