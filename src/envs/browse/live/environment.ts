import type { Kind } from '../task.ts';
import { rulesFor } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { liveTaskSchema, type LiveTask } from './task.ts';

/** The reference solver cannot finish these tasks within the quick pack's step limits. */
const TOO_LONG_FOR_QUICK = ['travel-rebook', 'forum-venue'];

export const quickSteps = ({ id }: { id: string }, usual: number): number | undefined =>
  TOO_LONG_FOR_QUICK.includes(id) ? undefined : usual;

/** Tasks on a live website. These make the built-in pack. */
export const live = {
  taskSchema: liveTaskSchema,
  rules: rulesFor,
  forSolver,
  solve,
  randomCall: (_task, turns, random) => randomCall(turns, random),
} satisfies Kind<LiveTask>;
