import type * as z from 'zod/mini';
import { check } from '../../../core/check.ts';
import type { PackSource, PinnedFile, TextFile } from '../../../core/pack.ts';
import { utf8File } from '../../../lib/decode.ts';
import { parseRecord } from '../../../lib/json-records.ts';
import type { DeskTask } from '../task.ts';
import { domainOf, isWrite } from '../world/domains.ts';

/** What the loaders of both domains use. */

export const TITLE_LENGTH = 160;

export async function readText(source: PackSource, file: PinnedFile): Promise<TextFile> {
  return utf8File(file.name, await source.read(file));
}

export function readJson<T>(schema: z.ZodMiniType<T>, { name, text }: TextFile): T {
  return check(schema, parseRecord({ place: name, source: text }), name);
}

/** The flag of a task that expects a change which its tool refuses. */
export function flagRefusal(task: Pick<DeskTask, 'domain' | 'database' | 'actions'>): string | undefined {
  const { open, runCall } = domainOf(task);
  const store = open(task.database);
  const refused = task.actions.find((call) => runCall(store, call).failed && isWrite(call));
  return refused && `Its own solution's call to ${refused.tool} fails, so that change is not expected.`;
}
