import type { Environment } from '../../core/environment.ts';
import { generate } from './generator/generate.ts';
import { rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { householdTaskSchema, type HouseholdTask } from './task.ts';

export const environment: Environment<HouseholdTask> = {
  taskSchema: householdTaskSchema,
  lacks: ({ problem }) => problem,
  repeatable: true,
  rules,
  async loadPack(id, source) {
    return id === 'household'
      ? generate(source.seed)
      : (await import('./official/load.ts')).loadOfficial(id, source);
  },
  // Searching a larger room takes more steps than a quick check has.
  quickSteps: ({ level, kind }) =>
    level === 1 ? (kind === 'place' || kind === 'look' ? 10 : 14) : undefined,
  noise: { facts: ({ game }) => (game ? [game.goal.item] : []) },
  forSolver,
  solve,
  trick: ({ title }, opening) => trick(title, opening),
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
