import type { Environment } from '../../core/environment.ts';
import { dirty } from './noise.ts';
import { rules, TIMED_OUT } from './rules.ts';
import { concealScene } from './scene.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { dbTaskSchema, type DbTask } from './task.ts';

// The opening page plays a built-in task, so the readers of official files load only when they are needed.
export const environment: Environment<DbTask> = {
  taskSchema: dbTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (id, source) =>
    id === 'db'
      ? (await import('./generator/generate.ts')).generate(source.seed, source.only)
      : (await import('./official/load.ts')).loadOfficial(id, source),
  noise: { dirty },
  replay: {
    canBeHarmed: ({ check }) => check.kind !== 'answer',
    repeats: (_task, steps) =>
      !steps.some(({ turn }) => turn.observations?.some(({ text }) => text === TIMED_OUT)),
  },
  concealScene,
  forSolver,
  solve,
  randomCall: (task, _turns, random) => randomCall(task, random),
};
