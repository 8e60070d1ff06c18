import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';

export const kgTaskSchema = z.extend(taskSchema, {
  /** The official releases query Freebase at the user's endpoint. `built-in` queries the graph in the page. */
  release: z.enum(['v0.2', 'fc', 'built-in']),
  question: z.string(),
  /** The ids of the question's entities, by name. */
  entities: z.record(z.string(), z.string()),
  /** Ids, or one count. */
  answer: z.array(z.string()).check(z.minLength(1)),
  /** The answer's members by name, where they have one. */
  answerNames: z.optional(z.array(z.string())),
  /** Calls such as `get_neighbors(#0, place.country.capital)`. The last variable that they make is the answer. */
  solution: z._default(z.array(z.string()), []),
});
export type KgTask = z.infer<typeof kgTaskSchema>;
