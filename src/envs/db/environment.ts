import type { Environment } from '../../core/environment.ts';
import { without } from '../kit/tariff/price.ts';
import { dirty, inject } from './noise.ts';
import { rules, TIMED_OUT } from './rules.ts';
import { concealScene } from './scene.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { dbTaskSchema, type DbTask } from './task.ts';

// The opening page plays a built-in task, so the readers of official files load only when they are needed.
export const environment: Environment<DbTask> = {
  taskSchema: dbTaskSchema,
  repeatable: true,
  rules,
  async loadPack(id, source) {
    if (id === 'db') return (await import('./generator/generate.ts')).generate(source.seed, source.only);
    if (id === 'db-hard') return (await import('./generator/hard/generate.ts')).generateHard(source);
    return (await import('./official/load.ts')).loadOfficial(id, source);
  },
  noise: { dirty, inject },
  replay: {
    canBeHarmed: ({ check }) => check.kind !== 'answer',
    repeats: (_task, steps) =>
      !steps.some(({ turn }) => turn.observations?.some(({ text }) => text === TIMED_OUT)),
  },
  concealScene,
  forSolver,
  solve,
  overlook: (task, mechanism) => ({
    ...task,
    solution: task.solution.filter(({ handles }) => handles !== mechanism),
    tariff: task.tariff && without(task.tariff, mechanism),
  }),
  trick: ({ title }) => trick(title),
  randomCall: (task, _turns, random) => randomCall(task, random),
};
