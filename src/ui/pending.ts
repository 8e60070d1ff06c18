const pending = new Map<string, Promise<void>>();

/** Starts some work, unless the same is under way. A second press then waits for the work of the first. */
export function unlessPending(what: unknown[], work: () => Promise<void>): Promise<void> {
  const key = JSON.stringify(what);
  const started = pending.get(key) ?? work().finally(() => pending.delete(key));
  pending.set(key, started);
  return started;
}
