import * as z from 'zod/mini';
import { taskSchema } from '../../../core/pack.ts';

/** One step of a recorded Mind2Web task. */
export const stepTaskSchema = z.extend(taskSchema, {
  mode: z.literal('mind2web'),
  website: z.string(),
  goal: z.string(),
  /** The true earlier steps. */
  history: z.array(z.string()),
  /** XML, without what is far from every candidate. */
  page: z.string(),
  /** The ids of the candidates that are right, and of those that are wrong. */
  right: z.array(z.string()),
  wrong: z.array(z.string()),
  operation: z.object({ op: z.string(), value: z.string() }),
  /** False if the candidates were drawn for want of ranks. */
  ranked: z.boolean(),
});
export type StepTask = z.infer<typeof stepTaskSchema>;
