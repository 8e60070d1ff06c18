import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { KINDS } from './engine.ts';
import { OPPONENT_NAMES } from './opponents.ts';

const lineUpSchema = z
  .array(z.enum(KINDS))
  .check(
    z.refine(
      (kinds) => kinds.length === KINDS.length && new Set(kinds).size === KINDS.length,
      `should name each of ${KINDS.join(', ')} once`,
    ),
  );

export const cardsTaskSchema = z.extend(taskSchema, {
  /** Whether upstream's prompts and quirks apply. */
  official: z.boolean(),
  opponent: z.enum(OPPONENT_NAMES),
  movesFirst: z.boolean(),
  own: lineUpSchema,
  enemy: lineUpSchema,
  /** Fixes the opponent's luck. Without it, each episode has its own. */
  luck: z.optional(z.int()),
});
export type CardsTask = z.infer<typeof cardsTaskSchema>;
