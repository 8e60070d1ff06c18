import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Environment } from '../core/environment.ts';
import { sortKeys } from '../core/json.ts';
import type { Task } from '../core/pack.ts';

/**
 * Fields that only name a task or place it in a report. Other fields that look harmless stay in the hash, because
 * some environment reads them: `level` can decide the tools, and `solution` can decide the credit for progress.
 */
const NAMING_FIELDS = ['id', 'group', 'family', 'flag', 'moduleName'];
const HEX_DIGITS = 16;

/** The SHA-256 of a value's JSON, with the keys of every object in order. */
function digest(value: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(value, sortKeys))));
}

/** Many tasks can share one large object, such as a shop's stock, and all trials share a task. Each is hashed once. */
const digests = new WeakMap<object, string>();

function digestOnce(value: object): string {
  const known = digests.get(value) ?? digest(value);
  digests.set(value, known);
  return known;
}

/**
 * Identifies a task together with the way it is graded. `task` must be the task as its pack gives it, before a
 * run's options or noise adapt it. Run files store this hash, so a change to the formula would make every stored
 * score incomparable with new ones.
 */
export function taskHash({
  env,
  environment,
  task,
}: {
  env: string;
  environment: Environment;
  task: Task;
}): string {
  const fields = Object.entries(task as object)
    .filter(([name]) => !NAMING_FIELDS.includes(name))
    .map(([name, value]) => [
      name,
      typeof value === 'object' && value !== null ? [digestOnce(value)] : value,
    ]);
  // The task's own step limit is part of the task. The quick pack, for example, plays the same tasks under a lower
  // limit.
  const { maxSteps } = environment.rules(task);
  return digest([env, environment.revision ?? 1, maxSteps, Object.fromEntries(fields)]).slice(0, HEX_DIGITS);
}
