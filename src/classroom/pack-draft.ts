import * as z from 'zod/mini';
import { sameJson } from '../core/json.ts';
import { ownTableSchema, type Fields } from '../envs/kit/authoring.ts';
import { freeName } from '../lib/free-name.ts';

const sharedSchema = z.object({
  env: z.string(),
  id: z.string(),
  tables: z.array(z.object({ table: ownTableSchema, notes: z.array(z.string()) })),
  /** The highest number that a task's id has had. Drafts from before tasks had ids lack it. */
  lastTask: z.optional(z.int()),
});

/** In storage, each environment's tasks stand beside the other fields, under its id. */
export const storedDraftSchema = z.catchall(sharedSchema, z.array(z.record(z.string(), z.string())));
export type StoredDraft = z.infer<typeof storedDraftSchema>;

/** What a teacher has typed of a pack. A task gets its `id` when it is first written in, and keeps it. */
export type PackDraft = Required<z.infer<typeof sharedSchema>> & { tasks: Record<string, Fields[]> };

export const DEFAULT_NAME = 'my-tasks';

const textsOf = (fields: Fields): [string, string][] =>
  Object.entries(fields).filter(([name, text]) => name !== 'id' && text.trim());
export const isBlank = (fields: Fields): boolean => textsOf(fields).length === 0;
export const writtenIn = ({ tasks }: PackDraft): Fields[] =>
  Object.values(tasks)
    .flat()
    .filter((fields) => !isBlank(fields));

function mapTasks(
  { tasks }: Pick<PackDraft, 'tasks'>,
  change: (fields: Fields, index: number) => Fields,
): PackDraft['tasks'] {
  return Object.fromEntries(Object.entries(tasks).map(([env, list]) => [env, list.map(change)]));
}

/** Gives new tasks their ids. No id is used twice, because an assignment that is being made may still name it. */
export function withIds(draft: PackDraft): PackDraft {
  let { lastTask } = draft;
  const tasks = mapTasks(draft, (fields) =>
    fields.id || isBlank(fields) ? fields : { ...fields, id: `task-${++lastTask}` },
  );
  return { ...draft, tasks, lastTask };
}

export function fromStored(stored?: StoredDraft): PackDraft {
  const { env = '', id = DEFAULT_NAME, tables = [], lastTask, ...tasks } = stored ?? {};
  if (lastTask !== undefined) return { env, id, tables, tasks, lastTask };
  // These are the ids that the packs made of such a draft have.
  const placed = mapTasks({ tasks }, (fields, index) => ({ ...fields, id: `task-${index + 1}` }));
  return {
    env,
    id,
    tables,
    tasks: placed,
    lastTask: Math.max(0, ...Object.values(placed).map(({ length }) => length)),
  };
}

export const toStored = ({ tasks, ...shared }: PackDraft): object => ({ ...shared, ...tasks });

/** Adds the tasks and tables of `other` that a draft lacks. `renamed` has the tables whose names were taken. */
export function mergeDrafts(
  here: PackDraft,
  other: PackDraft,
): { draft: PackDraft; renamed: [string, string][] } {
  const lastTask = Math.max(here.lastTask, other.lastTask);
  if (writtenIn(here).length + here.tables.length === 0)
    return { draft: { ...other, lastTask }, renamed: [] };

  const [tables, renamed] = [[...here.tables], [] as [string, string][]];
  for (const { table, notes } of other.tables) {
    const named = (name: string): typeof table | undefined =>
      tables.find((own) => own.table.name === name)?.table;
    const differs = (own?: typeof table): boolean =>
      own !== undefined && !sameJson([own.columns, own.rows], [table.columns, table.rows]);
    const name = freeName(table.name, (free) => differs(named(free)), '_');
    if (named(name)) continue;
    tables.push({ table: { ...table, name }, notes });
    if (name !== table.name) renamed.push([table.name, name]);
  }

  const tasks = { ...here.tasks };
  for (const [env, list] of Object.entries(other.tasks)) {
    const own = (tasks[env] ?? []).filter((fields) => !isBlank(fields));
    const lacking = list
      .filter(
        (fields) =>
          !isBlank(fields) && !own.some((mine) => sameJson(textsOf(mine).sort(), textsOf(fields).sort())),
      )
      .map((fields) => (own.some(({ id }) => id === fields.id) ? { ...fields, id: '' } : fields));
    if (lacking.length > 0) tasks[env] = [...own, ...lacking];
  }
  return { draft: withIds({ ...here, tables, tasks, lastTask }), renamed };
}
