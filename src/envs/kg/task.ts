import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { RELEASE_NAMES } from '../kit/release.ts';

export const kgTaskSchema = z.extend(taskSchema, {
  /** Whose rules apply. `release.ts` lists them. */
  release: z.enum(RELEASE_NAMES),
  question: z.string(),
  /** The ids of the question's entities, by name. */
  entities: z.record(z.string(), z.string()),
  /** The ids of the answer's members, or a single count, or the word `none`. */
  answer: z.array(z.string()).check(z.minLength(1)),
  /** The answer's members by name, where they have one. */
  answerNames: z.optional(z.array(z.string())),
  /** Calls such as `get_neighbors(#0, place.country.capital)`. The last variable that they make is the answer. */
  solution: z._default(z.array(z.string()), []),
  /** A hard task's own graph. An id is a type, a dot and a number, and `ranges` has the type that each relation leads to. */
  graph: z.optional(
    z.object({
      triples: z.array(z.tuple([z.string(), z.string(), z.union([z.string(), z.number()])])),
      ranges: z.record(z.string(), z.string()),
      names: z.record(z.string(), z.string()),
    }),
  ),
  /** For each mechanism: the calls that overlook it, the answer that they give, and where its evidence stands. */
  oversights: z.optional(
    z.array(
      z.object({
        mechanism: z.string(),
        solution: z.array(z.string()),
        answer: z.array(z.string()),
        evidence: z.string(),
      }),
    ),
  ),
  /** The evidence against each wrong entity that a careless query may end with, by its id. */
  strays: z.optional(z.record(z.string(), z.string())),
});
export type KgTask = z.infer<typeof kgTaskSchema>;
