import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: String(randomInt(1, 1e6)) },
    seconds: { type: 'string', default: '10' },
  },
});
if (!/^\d+$/.test(values.seed) || !(Number(values.seconds) > 0) || positionals.length > 1) {
  console.error('Usage: npm run fuzz -- [PATTERN] [--seed N] [--seconds PER_PROPERTY]');
  process.exit(2);
}
console.log(`Seed ${values.seed}, ${values.seconds} s a property.`);
const only = positionals.flatMap((pattern) => ['--testNamePattern', pattern]);
const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  'test/unit/fuzz',
  '--disableConsoleIntercept',
  ...only,
];
const env = { ...process.env, NODE_ENV: 'test', FUZZ_SEED: values.seed, FUZZ_SECONDS: values.seconds };
process.exitCode = spawnSync(process.execPath, vitest, { stdio: 'inherit', env }).status ?? 1;
