import * as z from 'zod/mini';
import { check } from '../../../src/core/check.ts';
import { runCall } from '../../../src/envs/retail/world/desk/operations.ts';
import type { Database } from '../../../src/envs/retail/world/desk/records.ts';
import { Store } from '../../../src/envs/retail/world/desk/store.ts';
import { loadRetail } from '../../../src/envs/retail/official/retail.ts';
import { folderSource } from '../../data-folders.ts';
import { compare, type CaseResult, type ConformOptions } from '../case.ts';

const changesSchema = z.array(z.tuple([z.array(z.union([z.string(), z.int()])), z.unknown()]));

const callSchema = z.object({
  name: z.string(),
  arguments: z.unknown(),
  error: z.boolean(),
  output: z.nullish(z.string()),
});

const recordingSchema = z.object({
  tasks: z._default(
    z.array(
      z.object({ id: z.string(), failedActions: z.record(z.string(), z.string()), changes: changesSchema }),
    ),
    [],
  ),
  cases: z._default(
    z.array(z.object({ id: z.string(), calls: z.array(callSchema), changes: changesSchema })),
    [],
  ),
});

/** Upstream's error about an address names the version of Pydantic that the recording was made with. */
const unversioned = (output: string): string => output.replace(/(?<=errors\.pydantic\.dev\/)[\d.]+/g, '');

type Node = Record<string | number, unknown>;

/** Pairs each database record that either side changed with what the recorded changes make of it. */
function records(store: Store, changes: z.infer<typeof changesSchema>): Record<string, [unknown, unknown]> {
  const expected = new Store(store.original);
  for (const [[table, id, ...path], value] of changes) {
    const record = (table === 'users' ? expected.user(id) : expected.order(id)) as Node;
    const parent = path.slice(0, -1).reduce((node, key) => node[key] as Node, record);
    parent[path.at(-1) ?? ''] = value;
  }
  const users = [...store.users.keys(), ...expected.users.keys()].map((id) => [
    id,
    [store.user(id), expected.user(id)],
  ]);
  const orders = [...store.orders.keys(), ...expected.orders.keys()].map((id) => [
    id,
    [store.order(id), expected.order(id)],
  ]);
  return Object.fromEntries([...users, ...orders]) as Record<string, [unknown, unknown]>;
}

/**
 * Replays the official tasks' own actions and the recorded sequences of calls, and compares each result and the final
 * database.
 */
export async function* cases(json: unknown, { data }: ConformOptions): AsyncGenerator<CaseResult> {
  const recording = check(recordingSchema, json, 'The recording');
  const tasks = await loadRetail(await folderSource(data));
  const database = tasks[0]?.database as Database;

  for (const { id, failedActions, changes } of recording.tasks) {
    const store = new Store(database);
    const results = tasks.find((task) => task.id === id)?.actions.map((call) => runCall(store, call));
    const failures =
      results && Object.fromEntries(results.flatMap(({ failed, text }, at) => (failed ? [[at, text]] : [])));
    yield compare(`task ${id}`, { failedActions: [failures, failedActions], ...records(store, changes) });
  }

  for (const { id, calls, changes } of recording.cases) {
    const store = new Store(database);
    const results = calls.map(({ name, arguments: args, error, output }, at) => {
      const { text, failed } = runCall(store, { tool: name, args });
      return compare(`${id}, call ${at} (${name})`, {
        error: [failed, error],
        output: [unversioned(text), unversioned(output ?? text)],
      });
    });
    yield results.find(({ mismatch }) => mismatch) ?? compare(id, records(store, changes));
  }
}
