import * as z from 'zod/mini';
import type { Episode } from '../../core/episode.ts';
import type { Task } from '../../core/pack.ts';
import type { CsvChoices } from '../../lib/csv/choices.ts';
import { notationSchema } from '../../lib/csv/notation.ts';

/** A table that a teacher has brought as a CSV file. */
export const ownTableSchema = z.object({
  name: z.string(),
  columns: z.array(z.object({ name: z.string(), type: z.string() })),
  rows: z.array(z.array(z.nullable(z.string()))),
  /** How the file wrote the numbers and dates that `rows` holds in their plainest form. */
  notation: z.optional(notationSchema),
});
export type OwnTable = z.infer<typeof ownTableSchema>;

/** What the teacher has typed for one task, by the name of the field. */
export type Fields = Record<string, string>;

/** A task as a teacher wrote it. Its solution is empty if they gave none. */
export type OwnTask = Task & { solution: unknown[] };

/** What a task is built from, besides its fields. */
export interface Given {
  tables: OwnTable[];
  /** Lets the reference solver play a task. */
  solve(task: Task): Promise<Episode>;
  /** Tells the teacher of something that may be a mistake, but does not stop the task from being built. */
  warn?(warning: string): void;
}

type ReadCsv<T> = (name: string, bytes: Uint8Array, choices: CsvChoices) => Promise<T>;

/** How a teacher writes an environment's tasks in a form. */
export interface Authoring {
  /** Names this kind of task on its tab. */
  label: string;
  hint?: string;
  fields: { name: string; label: string; hint: string; sample: string }[];
  /** Present if the tasks share some tables. The notes say how the file was read. */
  readTable?: ReadCsv<{ table: OwnTable; notes: string[] }>;
  /** Makes what the teacher has typed a name that a table can have. */
  nameTable?(typed: string): string;
  /** Present if many tasks can come from one CSV file. */
  fromCsv?: { label: string; hint: string; read: ReadCsv<{ tasks: Fields[]; notes: string[] }> };
  /** It throws an `InputError` that says what is missing or wrong. */
  build(id: string, fields: Fields, given: Given): Promise<OwnTask>;
  /** Says what a built task takes as right, where that can differ from what was typed. */
  describe?(task: Task): string;
}
