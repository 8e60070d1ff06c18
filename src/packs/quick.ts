import type { Environment } from '../core/environment.ts';
import type { Task } from '../core/pack.ts';
import { Random } from '../core/random.ts';
import { findManifest, MANIFESTS } from '../envs/registry.ts';
import { QUICK_LEVELS } from './catalogue.ts';
import { loadPack } from './load.ts';
import { loadMixed, type Sample, type SampledTask } from './mixed.ts';

const STEPS_BY_LEVEL = [6, 10, 14];
const MAX_TOKENS = 256;

function stepLimit(environment: Environment, task: Task): number | undefined {
  const usual = STEPS_BY_LEVEL[(task.level ?? 1) - 1] ?? Infinity;
  return environment.quickSteps ? environment.quickSteps(task, usual) : usual;
}

/** An environment under limits that keep an episode short, and within a context of 4,096 tokens. */
function shortened(environment: Environment): Environment {
  return {
    ...environment,
    rules(task) {
      const rules = environment.rules(task);
      const maxSteps = Math.min(rules.maxSteps, stepLimit(environment, task) ?? Infinity);
      return { ...rules, maxSteps, maxTokens: Math.min(rules.maxTokens, MAX_TOKENS), history: 'short' };
    },
  };
}

/** One task for each round. Where an environment has none left at a round's level, an easier one stands in. */
async function sample(env: string, seed: number): Promise<Sample> {
  const [whole, { tasks }] = await Promise.all([findManifest(env).load(), loadPack({ id: env }, seed)]);
  const steps = (task: Task): number => stepLimit(whole, task) ?? 0;
  const left = new Random('quick', env, seed)
    .shuffle(tasks.filter(steps))
    .sort((a, b) => steps(a) - steps(b));
  const kinds = new Set<string | undefined>();
  const chosen = QUICK_LEVELS.flatMap((level) => {
    const fitting = left.filter((task) => (task.level ?? 1) <= level);
    const hardest = Math.max(...fitting.map((task) => task.level ?? 1));
    const candidates = fitting.filter((task) => (task.level ?? 1) === hardest);
    const task = candidates.find(({ kind }) => !kinds.has(kind)) ?? candidates[0];
    if (!task) return [];
    kinds.add(task.kind);
    left.splice(left.indexOf(task), 1);
    return task;
  });
  return { environment: shortened(whole), tasks: chosen };
}

/** The quick pack: rounds of one task from each environment, easiest first. */
export const loadQuick = (seed: number, only?: string[]): Promise<SampledTask[]> =>
  loadMixed(
    MANIFESTS.map(({ id }) => id),
    only,
    (env) => sample(env, seed),
  );
