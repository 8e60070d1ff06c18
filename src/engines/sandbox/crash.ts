import { Budget } from '../../lib/budget.ts';

/** The process that all sandboxes share has died. Nothing says whose code took the memory. */
export class SandboxesFell extends Error {
  constructor() {
    super('The sandboxes crashed, most likely because some code used too much memory.');
  }
}

/** Any amount of work runs in sandboxes side by side, but work that takes all of this runs alone. */
export const sandboxes = new Budget(Number.MAX_SAFE_INTEGER);

const crashes = new EventTarget();

export function onCrash(listener: () => void, signal: AbortSignal): void {
  crashes.addEventListener('crash', listener, { signal });
}

/** Whoever finds the process dead calls this. It ends each sandbox with `SandboxesFell`, so that its user can start anew. */
export function declareCrash(): void {
  crashes.dispatchEvent(new Event('crash'));
}
