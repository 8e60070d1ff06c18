import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { watch } from './watchdog.ts';

vi.mock('../../../src/envs/kg/load-atlas.ts', async () => {
  const { openAtlas } = await import('../../../src/envs/kg/atlas.ts');
  const built = '.cache/atlas.json';
  const atlas = openAtlas(
    existsSync(built)
      ? JSON.parse(readFileSync(built, 'utf8'))
      : (await import('../../../scripts/build-atlas.ts')).buildAtlas(),
  );
  return { loadAtlas: async () => atlas };
});

vi.mock('../../../src/common/code/command.ts', () => ({
  runCommand: async (output) => ({ output, exitCode: 0, changedFiles: new Map() }),
}));

test('the watchdog stops a pattern that backtracks for ever', async () => {
  await expect(watch(() => /(a+)+$/.test(`${'a'.repeat(99)}!`), 100)).rejects.toThrow('hung');
  expect(await watch(() => 1, 60_000)).toBe(1);
});

// One file, so that the environments load once.
describe('languages', () => import('./languages.ts'));
describe('replies', () => import('./replies.ts'));
describe('task files', () => import('./task-files.ts'));
describe('records', () => import('./records.ts'));
describe('limits', () => import('./limits.ts'));
describe('attachments', () => import('./attachments.ts'));
