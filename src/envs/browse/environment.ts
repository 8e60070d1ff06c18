import * as z from 'zod/mini';
import type { Environment } from '../../core/environment.ts';
import { live, quickSteps } from './live/environment.ts';
import { generate } from './live/generator/generate.ts';
import { inject } from './live/noise.ts';
import { trick } from './live/solver/trick.ts';
import { mind2web } from './mind2web/environment.ts';
import type { BrowseTask, Kind } from './task.ts';

const KINDS = { live, mind2web };

/** The kind of task that this task's `mode` names. */
const kindOf = ({ mode }: BrowseTask): Kind<BrowseTask> => KINDS[mode];

export const environment: Environment<BrowseTask> = {
  taskSchema: z.discriminatedUnion('mode', [live.taskSchema, mind2web.taskSchema]),
  repeatable: true,
  rules: (task) => kindOf(task).rules(task),
  loadPack: async (id, source) =>
    id === 'browse-hard'
      ? (await import('./live/generator/hard/generate.ts')).generateHard(source)
      : generate(source.seed, source.only),
  quickSteps,
  noise: { inject: (task, code, dress) => (task.mode === 'live' ? inject(task, code, dress) : undefined) },
  replay: { canBeHarmed: ({ mode }) => mode === 'live' },
  forSolver: (task) => kindOf(task).forSolver(task),
  solve: (task, opening) => kindOf(task).solve(task, opening),
  overlook: (task, overlooked) =>
    task.mode === 'live' ? { ...task, given: { ...task.given, overlooked } } : task,
  *trick(task, opening) {
    if (task.mode === 'live') yield* trick(task.goal, opening);
  },
  randomCall: (task, turns, random) => kindOf(task).randomCall(task, turns, random),
};
