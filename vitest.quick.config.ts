import { defineConfig } from 'vitest/config';

const SLOW = [
  'fuzz/**',
  '*/official.test.ts',
  '*/generator.test.ts',
  'core/lint.test.ts',
  'core/walk-through.test.ts',
  'lib/decode.test.ts',
  'models/real-servers.test.ts',
  'shell/linux.test.ts',
];

/** `npm run test:quick`: the unit tests, without the slow ones and those that need the official data. */
export default defineConfig({
  test: {
    include: ['test/unit/**/*.test.ts'],
    exclude: SLOW.map((pattern) => `test/unit/${pattern}`),
    // A folder that does not exist makes the tests that need the official data skip.
    env: { BENCHTOP_SHARED: '.cache/no-shared-folder' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    maxWorkers: 2,
  },
});
