import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { FULL_HP, KINDS } from './world/engine.ts';
import { OPPONENT_NAMES, type OpponentName } from './world/opponents.ts';

const lineUpSchema = z
  .array(z.enum(KINDS))
  .check(
    z.refine(
      (kinds) => kinds.length === KINDS.length && new Set(kinds).size === KINDS.length,
      `should name each of ${KINDS.join(', ')} once`,
    ),
  );

const standingsSchema = z
  .array(z.object({ hp: z.int().check(z.gte(1), z.lte(FULL_HP)), atk: z.int().check(z.gte(0)) }))
  .check(z.length(KINDS.length));

export const cardsTaskSchema = z.extend(taskSchema, {
  /** Whether upstream's prompts and quirks apply. */
  official: z.boolean(),
  opponent: z.enum(OPPONENT_NAMES),
  movesFirst: z.boolean(),
  own: lineUpSchema,
  enemy: lineUpSchema,
  /** For a game that is joined in its middle: how each fish stands, by position. */
  start: z.optional(z.object({ own: standingsSchema, enemy: standingsSchema })),
  /** Seeds the opponent's random choices. Without it, the episode's seed is used. */
  luck: z.optional(z.int()),
});
export type CardsTask = z.infer<typeof cardsTaskSchema>;

export const titleOf = (opponent: OpponentName, movesFirst: boolean): string =>
  `Beat the ${opponent} opponent, moving ${movesFirst ? 'first' : 'second'}`;
