import { asKey } from './arguments.ts';

/** What a table holds under an id that an agent gave. */
export function entryOf<T>(table: Record<string, T>, id: unknown): T | undefined {
  const key = asKey(id);
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** An episode's own copy of a record. It is made when the record is first opened, so the original never changes. */
export function openRecord<T>(
  opened: Map<string, T>,
  original: Record<string, T>,
  id: unknown,
): T | undefined {
  const key = asKey(id);
  if (key === undefined) return undefined;
  const record = opened.get(key) ?? structuredClone(entryOf(original, key));
  if (record) opened.set(key, record);
  return record;
}
