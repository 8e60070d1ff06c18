import * as z from 'zod/mini';
import { taskSchema } from '../../../core/pack.ts';
import { STATE_SCHEMAS, type SiteName } from './world/data.ts';

const path = z.array(z.string());

const checksSchema = z.object({
  /** What the final state must hold. Every other value must be as it was. */
  values: z._default(
    z.array(z.object({ path, is: z.union([z.string(), z.number(), z.boolean()]) })),
    () => [],
  ),
  /** Paths under which anything may change. */
  free: z.optional(z.array(path)),
  answer: z.optional(z.string()),
  /**
   * For a hard task: the values that turn on a mechanism, and what is overlooked if one of them is wrong. With
   * `sprung`, that is so only once the value at that path has changed.
   */
  traps: z.optional(z.array(z.object({ path, overlooked: z.string(), sprung: z.optional(path) }))),
  /**
   * Present if the task cannot be done. The agent gets credit for saying so only after a page has shown the
   * `evidence`.
   */
  impossible: z.optional(z.object({ evidence: z.string(), because: z.string() })),
});
export type Checks = z.infer<typeof checksSchema>;

export const liveTaskSchema = z
  .extend(taskSchema, {
    mode: z.literal('live'),
    site: z.enum(Object.keys(STATE_SCHEMAS) as [SiteName]),
    goal: z.string(),
    state: z.record(z.string(), z.unknown()),
    /** Text that the first page shows above its content. */
    notice: z.optional(z.string()),
    checks: checksSchema,
    /** The values that the goal names. The reference solver is told these and the task's `kind`. */
    given: z.optional(z.record(z.string(), z.string())),
  })
  .check((context) => {
    const { site, state } = context.value;
    for (const issue of STATE_SCHEMAS[site].safeParse(state, { reportInput: true }).error?.issues ?? [])
      context.issues.push({ ...issue, path: ['state', ...issue.path] } as z.core.$ZodRawIssue);
  });
export type LiveTask = z.infer<typeof liveTaskSchema>;
