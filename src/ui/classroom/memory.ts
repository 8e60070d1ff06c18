import * as z from 'zod/mini';
import { recall, remember } from '../preferences.ts';

/** A remembered value, unless it is absent or no longer has the right form. */
export function recallAs<T>(name: string, schema: z.ZodMiniType<T>): T | undefined {
  return schema.safeParse(recall(`classroom.${name}`)).data;
}

/** Stores a value, and returns whether the browser really kept it. */
export function keep(name: string, value: unknown): boolean {
  remember(`classroom.${name}`, value);
  return JSON.stringify(recall(`classroom.${name}`)) === JSON.stringify(value);
}

export const lessonsDone = (): string[] => recallAs('lessons', z.array(z.string())) ?? [];

export const listedSchema = z.array(z.object({ id: z.string(), title: z.string(), token: z.string() }));
export type Listed = z.infer<typeof listedSchema>[number];
const MAX_LISTED = 30;

/** The assignments that were made, or opened as a student, in this browser. The latest comes first. */
export const assignments = (how: 'made' | 'opened'): Listed[] => recallAs(how, listedSchema) ?? [];

export function listAssignment(how: 'made' | 'opened', listed: Listed): void {
  keep(how, [listed, ...assignments(how).filter(({ id }) => id !== listed.id)].slice(0, MAX_LISTED));
}

/**
 * Identifies this build. The name of the page's script contains a hash of all the code, so it differs between any two
 * builds.
 */
export const BUILD =
  document.querySelector<HTMLScriptElement>('script[type=module]')?.src.split('/').at(-1) ?? '';
