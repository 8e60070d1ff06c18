import type { Environment } from '../../core/environment.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { homemadeTaskSchema, type HomemadeTask } from './task.ts';

/** A module's `Math.random` is seeded, but these are not. */
const VARYING = /\b(?:Date|performance|crypto|Intl)\b|toLocale/;

export const environment: Environment<HomemadeTask> = {
  taskSchema: homemadeTaskSchema,
  loadPack: async () => [],
  idOf: ({ module }) => module.id,
  repeatable: true,
  rules,
  noise: { request: ({ request }) => request },
  replay: { repeats: ({ module }) => !VARYING.test(module.source) },
  canSolve: ({ solution }) => solution !== undefined,
  solve,
  randomCall: (task, _turns, random) => randomCall(task, random),
};
