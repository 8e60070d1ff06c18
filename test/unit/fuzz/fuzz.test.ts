import { describe, expect, test, vi } from 'vitest';
import { watch } from './watchdog.ts';

vi.mock('../../../src/envs/kg/world/load-atlas.ts', () => import('../../support/atlas.ts'));

vi.mock('../../../src/engines/code/command.ts', () => ({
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
describe('set-ups', () => import('./set-ups.ts'));
describe('limits', () => import('./limits.ts'));
describe('attachments', () => import('./attachments.ts'));
