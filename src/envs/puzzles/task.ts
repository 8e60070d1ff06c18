import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';

const text = z.string().check(z.minLength(1));

/** Something that the offline host knows. `when` holds patterns, as described in `fixtures/puzzles/puzzle.ts`. */
const factSchema = z.object({
  when: z.array(text),
  yes: z.boolean(),
  say: text,
  /** The index of the key point that it reveals. */
  key: z.optional(z.int().check(z.gte(0))),
});
export type Fact = z.infer<typeof factSchema>;

export const puzzleTaskSchema = z.extend(taskSchema, {
  language: z._default(z.enum(['en', 'zh']), 'en'),
  story: text,
  truth: text,
  /** What the story already says, point by point. */
  given: z._default(z.array(z.string()), []),
  keys: z.array(text).check(z.minLength(1)),
  /** The blank lines in the cell of key points. Upstream counts them as points when it computes the score. */
  blankLines: z._default(z.int().check(z.gte(0)), 0),
  /** What the offline host needs. Without it, a model or a person is the host. */
  offline: z.optional(
    z.object({
      facts: z.array(factSchema),
      matters: z.array(z.string()),
      /** Further words that true statements use, joined by `|`. */
      also: z.optional(z.string()),
    }),
  ),
  hint: z.optional(z.string()),
  /** Questions that find the key points, for the reference solver. */
  solution: z._default(z.array(z.string()), []),
});
export type PuzzleTask = z.infer<typeof puzzleTaskSchema>;
