import { InputError } from '../core/errors.ts';
import { findManifest } from '../envs/registry.ts';
import type { Job } from './job.ts';

/** A run file records its options, so an address must not hold a password. */
function isPlainAddress(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url !== undefined && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

/** Refuses a run that lacks an option which one of its tasks needs, or that gives one a value which cannot work. */
export function checkOptions(
  { pack, env, environment, task }: Omit<Job, 'trial'>,
  given: Record<string, string>,
): void {
  const needed = environment.rules(task).options ?? [];
  for (const { name, label, address } of findManifest(env).options ?? []) {
    const value = given[name];
    if (!value && needed.includes(name))
      throw new InputError(`${pack} needs a value for "${label}" (--${name} in the launcher).`);
    if (value && address && !isPlainAddress(value)) {
      throw new InputError(`"${label}" must be an http or https address, with no name or password in it.`);
    }
  }
}
