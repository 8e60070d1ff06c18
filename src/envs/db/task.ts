import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { notationSchema } from '../../lib/csv/notation.ts';
import { RELEASE_NAMES } from '../kit/release.ts';

const MAX_TABLES = 100;

export const tableSchema = z.object({
  name: z.string(),
  columns: z.array(z.object({ name: z.string(), type: z.string() })),
  rows: z.array(z.array(z.nullable(z.string()))),
});

const checkSchema = z.discriminatedUnion('kind', [
  /** The answer must be these values, in any order. */
  z.object({ kind: z.literal('answer'), answers: z.array(z.string()) }),
  /** The task's first table must have upstream's hash. */
  z.object({ kind: z.literal('hash'), hash: z.string() }),
  /** These tables must hold these rows, and the task's other tables must be unchanged. */
  z.object({ kind: z.literal('tables'), tables: z.array(tableSchema) }),
  /** The tables must be unchanged. With the hidden rows `added`, the view must give these rows, such as `101 12.50`. */
  z.object({
    kind: z.literal('view'),
    view: z.string(),
    added: z.array(tableSchema),
    rows: z.array(z.string()),
  }),
]);

/**
 * One statement of the reference solution. In later statements, `{name}` stands for the values that this one
 * returned.
 */
const statementSchema = z.object({
  thought: z.string(),
  sql: z.string(),
  name: z.optional(z.string()),
  /** The mechanism of a hard task that it deals with. */
  handles: z.optional(z.string()),
});
export type Statement = z.infer<typeof statementSchema>;

export const dbTaskSchema = z.extend(taskSchema, {
  /** Whose rules apply. `release.ts` lists them. */
  release: z.enum(RELEASE_NAMES),
  /** The message that the agent gets. */
  request: z.string(),
  database: z.string(),
  tables: z.array(tableSchema).check(z.minLength(1), z.maxLength(MAX_TABLES)),
  check: checkSchema,
  solution: z._default(z.array(statementSchema), []),
  /**
   * For a hard task: for each mechanism, and then for single items, where the evidence stands, and the answers or the
   * view's rows that overlooking it leads to.
   */
  oversights: z.optional(z.array(z.object({ result: z.array(z.string()), evidence: z.string() }))),
  /** For the hard kind `tariff`: the figures of each pricing rule. */
  tariff: z.optional(z.record(z.string(), z.array(z.number()))),
  /** Whether cells have stray spaces, which the grader then overlooks. */
  untidy: z.optional(z.boolean()),
  /** For a teacher's question: how the files wrote numbers and dates. An answer may write them so too. */
  notation: z.optional(notationSchema),
  /** The units that the teacher's answer was typed with. An answer with another is wrong. */
  units: z.optional(z.array(z.string())),
  /** A weakness of the task that is worth knowing when an agent fails it. */
  caveat: z.optional(z.string()),
});
export type DbTask = z.infer<typeof dbTaskSchema>;
