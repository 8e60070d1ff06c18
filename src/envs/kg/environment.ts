import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { loadOfficial } from './official/load.ts';
import { rules } from './rules.ts';
import { services } from './services.ts';
import { forSolver, overlook, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { kgTaskSchema, type KgTask } from './task.ts';

async function loadPack(id: string, source: PackSource): Promise<KgTask[]> {
  if (id === 'kg-hard') return (await import('./generator/hard/generate.ts')).generateHard(source);
  return id === 'kg'
    ? (await import('./generator/generate.ts')).generate(source.seed)
    : loadOfficial(id, source);
}

export const environment: Environment<KgTask> = {
  taskSchema: kgTaskSchema,
  repeatable: true,
  rules,
  services,
  loadPack,
  noise: {
    request: ({ question }) => question,
    facts: ({ entities }) => Object.keys(entities),
    repeatsFacts: true,
  },
  forSolver,
  solve,
  overlook,
  trick,
  randomCall,
};
