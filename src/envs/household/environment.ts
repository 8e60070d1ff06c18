import type { Environment } from '../../core/environment.ts';
import { isGameFile, readGameFile } from './game-file.ts';
import { generate } from './generate.ts';
import { kindOf } from './kinds.ts';
import { OFFICIAL_PACKS } from './manifest.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { householdTaskSchema, type HouseholdTask } from './task.ts';

export const environment: Environment<HouseholdTask> = {
  taskSchema: householdTaskSchema,
  repeatable: true,
  rules,
  async loadPack(id, source) {
    const official = OFFICIAL_PACKS.find((pack) => pack.id === id);
    return official ? (await import('./official.ts')).loadOfficial(official, source) : generate(source.seed);
  },
  readUpstream(file) {
    if (!isGameFile(file)) return undefined;
    const game = readGameFile(file);
    return [{ id: '0', title: game.request, kind: kindOf(game.goal), release: 'v0.2', game }];
  },
  // Searching a larger room takes more steps than a quick check has.
  quickSteps: ({ level, kind }) =>
    level === 1 ? (kind === 'place' || kind === 'look' ? 10 : 14) : undefined,
  noise: { facts: ({ game }) => (game ? [game.goal.item] : []) },
  solve,
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
