import type { Environment } from '../../core/environment.ts';
import { generate } from './generator/generate.ts';
import { rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { shopTaskSchema, type ShopTask } from './task.ts';

export const environment: Environment<ShopTask> = {
  taskSchema: shopTaskSchema,
  repeatable: true,
  rules,
  async loadPack(id, source) {
    if (id === 'shop') return generate(source.seed);
    return (await import('./official/load.ts')).loadOfficial(id, source);
  },
  // Level 3 rules out one product after another, which takes more steps and memory than a quick check has.
  quickSteps: ({ level }, usual) => (level === 3 ? undefined : usual),
  noise: { facts: ({ goal }) => [...goal.attributes, ...Object.values(goal.options)] },
  replay: { canBeHarmed: () => true },
  forSolver,
  solve,
  trick: (_task, opening) => trick(opening),
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
