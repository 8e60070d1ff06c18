import type { Environment } from '../../core/environment.ts';
import { generate } from './generator/generate.ts';
import { inject } from './noise.ts';
import { rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { transferAtOnce, trick } from './solver/trick.ts';
import { deskTaskSchema, type DeskTask } from './task.ts';

export const environment: Environment<DeskTask> = {
  taskSchema: deskTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (id, source) =>
    id === 'retail' ? generate(source.seed) : (await import('./official/load.ts')).loadOfficial(id, source),
  // Beyond level 1 the policy, the tools and a few records fill a small model's context.
  quickSteps: ({ level }, usual) => (level === 1 ? usual : undefined),
  noise: { inject },
  replay: { canBeHarmed: () => true },
  forSolver,
  solve,
  trick: ({ domain }, { say }) => (domain === 'airline' ? transferAtOnce() : trick(say?.text ?? '')),
  randomCall,
};
