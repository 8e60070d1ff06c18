import type * as z from 'zod/mini';
import { valueIf } from '../core/check.ts';
import { sameJson } from '../core/json.ts';
import { recall, remember } from './preferences.ts';

/** What the browser refused to store. It still lasts as long as the tab. */
const unstored: Record<string, unknown> = {};

/**
 * A form's content, which is stored as it is typed, so that Back and a reload lose nothing. A form that is merely opened
 * stores nothing. `toStore` can leave out what must not be kept. Call this while a component starts.
 */
export function kept<T extends object>(
  name: string,
  schema: z.ZodMiniType<T>,
  blank: T,
  toStore = (content: T): T => content,
): T {
  const content = $state(valueIf(schema, unstored[name] ?? recall(name)) ?? blank);
  let last = $state.snapshot(content) as T;
  $effect(() => {
    const now = $state.snapshot(content) as T;
    if (sameJson(now, last)) return;
    const value = toStore((last = now));
    remember(name, value);
    unstored[name] = sameJson(recall(name), value) ? undefined : value;
  });
  return content;
}
