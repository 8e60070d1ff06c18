import * as z from 'zod/mini';
import { buildDbTask, type Question } from '../../../classroom/own-tasks/database.ts';
import type { Proof } from '../../../classroom/own-tasks/pack.ts';
import { buildShellTask, type ShellDraft } from '../../../classroom/own-tasks/shell.ts';
import { tableSchema } from '../../../envs/db/task.ts';
import { recallAs } from '../memory.ts';

const text = z.string();

const draftSchema = z.object({
  env: z.enum(['db', 'os']),
  id: text,
  tables: z.array(z.object({ table: tableSchema, notes: z.array(text) })),
  db: z.array(z.object({ request: text, sql: text, answer: text })),
  os: z.array(z.object({ request: text, setUp: text, answer: text, check: text, solution: text })),
});
export type PackDraft = z.infer<typeof draftSchema>;

export const blankQuestion = (): Question => ({ request: '', sql: '', answer: '' });
export const blankShellTask = (): ShellDraft => ({
  request: '',
  setUp: '',
  answer: '',
  check: '',
  solution: '',
});

export function recallDraft(): PackDraft {
  return (
    recallAs('draft', draftSchema) ?? {
      env: 'db',
      id: 'my-tasks',
      tables: [],
      db: [blankQuestion()],
      os: [blankShellTask()],
    }
  );
}

export function buildTask(
  { env, tables, db, os }: PackDraft,
  index: number,
  signal: AbortSignal,
): Promise<Proof> {
  const id = `task-${index + 1}`;
  return env === 'db'
    ? buildDbTask(
        id,
        tables.map(({ table }) => table),
        db[index] ?? blankQuestion(),
        signal,
      )
    : buildShellTask(id, os[index] ?? blankShellTask(), signal);
}
