import type { Environment } from '../../core/environment.ts';
import { generate } from './generator/generate.ts';
import { loadOfficial } from './official/load.ts';
import { rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { cardsTaskSchema, type CardsTask } from './task.ts';

export const environment: Environment<CardsTask> = {
  taskSchema: cardsTaskSchema,
  repeatable: true,
  rules,
  loadPack: (id, { seed, only }) => (id === 'cards' ? generate(seed, only) : loadOfficial(id)),
  // A turn takes two replies.
  quickSteps: () => 18,
  noise: { facts: () => [] },
  forSolver,
  solve,
  trick: (_task, opening) => trick(opening),
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
