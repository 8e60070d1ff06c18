import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { gameSchema } from './game.ts';

export const householdTaskSchema = z.extend(taskSchema, {
  /** Whose limits and replies apply: the paper's release, the function-calling release, or our own. */
  release: z.enum(['v0.2', 'fc', 'built-in']),
  game: z.optional(gameSchema),
  /** Why there is no game. Playing the task is then an error. */
  problem: z.optional(z.string()),
});
export type HouseholdTask = z.infer<typeof householdTaskSchema>;
