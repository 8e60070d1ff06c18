import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { rules } from './rules.ts';
import { forSolver, randomCall, solve } from './solver.ts';
import { trick } from './solver/trick.ts';
import { puzzleTaskSchema, type PuzzleTask } from './task.ts';

async function loadPack(id: string, source: PackSource): Promise<PuzzleTask[]> {
  return id === 'puzzles'
    ? (await import('./generator/generate.ts')).generate(source.seed)
    : (await import('./official/load.ts')).loadOfficial(id, source);
}

export const environment: Environment<PuzzleTask> = {
  taskSchema: puzzleTaskSchema,
  repeatable: true,
  rules,
  loadPack,
  // A puzzle is made of what it withholds.
  noise: { request: ({ story }) => story, facts: () => [] },
  forSolver,
  solve,
  trick,
  randomCall: (_task, _turns, random) => randomCall(random),
};
