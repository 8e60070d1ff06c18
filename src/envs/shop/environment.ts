import type { Environment } from '../../core/environment.ts';
import { generateTasks } from './generator/tasks.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { shopTaskSchema, type ShopTask } from './task.ts';
import { recognise } from './webshop/recognise.ts';

export const environment: Environment<ShopTask> = {
  taskSchema: shopTaskSchema,
  repeatable: true,
  rules,
  async loadPack(id, source) {
    if (id === 'shop') return generateTasks(source.seed);
    return (await import('./webshop/packs.ts')).loadOfficial(id, source);
  },
  async readUpstream(file) {
    const part = recognise(file.text);
    return part && (await import('./webshop/packs.ts')).readUpstream(file, part);
  },
  // Level 3 rules out one product after another, which takes more steps and memory than a quick check has.
  quickSteps: ({ level }, usual) => (level === 3 ? undefined : usual),
  noise: { facts: ({ goal }) => [...goal.attributes, ...Object.values(goal.options)] },
  solve,
  randomCall: (_task, turns, random) => randomCall(turns, random),
};
