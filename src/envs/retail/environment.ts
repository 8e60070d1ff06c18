import { parseRecord } from '../../common/json-records.ts';
import type { Environment } from '../../core/environment.ts';
import { InputError } from '../../core/errors.ts';
import type { TextFile } from '../../core/pack.ts';
import { generate } from './generator/generate.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { retailTaskSchema, type RetailTask } from './task.ts';

const TAU_FILE = /^\s*(?:\[[^]{0,2000}"user_scenario"|\{\s*"products"[^]{0,2000}"variants")/;

/** One of τ²-bench's files is no pack without the others, but its user deserves to hear why. */
function readUpstream({ name, text }: TextFile): undefined {
  if (!TAU_FILE.test(text)) return undefined;
  parseRecord({ place: name, source: text });
  throw new InputError(
    `${name} is one of τ²-bench's files, which are played only together, and only as released in v1.0.1. Choose the pack tau2/retail, and drop the whole data folder or name it with --data.`,
  );
}

export const environment: Environment<RetailTask> = {
  taskSchema: retailTaskSchema,
  repeatable: true,
  rules,
  loadPack: async (id, source) =>
    id === 'retail' ? generate(source.seed) : (await import('./official.ts')).loadOfficial(source),
  readUpstream,
  // Beyond level 1 the policy, the tools and a few records fill a small model's context.
  quickSteps: ({ level }, usual) => (level === 1 ? usual : undefined),
  solve,
  randomCall,
};
