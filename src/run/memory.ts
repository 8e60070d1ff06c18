import { Budget } from '../lib/budget.ts';
import type { RunConfig } from '../store/run.ts';
import type { Job } from './job.ts';

/** In GB, for a browser that does not tell. */
const ASSUMED_MEMORY = 4;
/** The rest is for the browser, the system and perhaps a model. */
const WORLDS_SHARE = 0.4;

const { deviceMemory = ASSUMED_MEMORY } = (globalThis.navigator ?? {}) as { deviceMemory?: number };

/** The megabytes that the worlds of all this tab's runs may take together. */
export const worldMemory = new Budget(Math.floor(deviceMemory * 1024 * WORLDS_SHARE));

export async function megabytesOf({ environment, task, options }: Job, config: RunConfig): Promise<number> {
  // A person plays one task, and should not wait behind a model's run.
  if (config.model.spec === 'person') return 0;
  return (await environment.megabytes?.(task, { ...options, ...config.options })) ?? 0;
}
