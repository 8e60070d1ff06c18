/** Days are counted from a task's first day, and written as ISO dates. */

const DAY_MS = 86_400_000;

export const dateAfter = (start: string, days: number): string =>
  new Date(Date.parse(start) + days * DAY_MS).toISOString().slice(0, 10);
