import type { Environment } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { puzzles } from './manifest.ts';
import { rules } from './rules.ts';
import { randomCall, solve } from './solver.ts';
import { puzzleTaskSchema, type PuzzleTask } from './task.ts';

const readWorkbook = async (name: string, bytes: Uint8Array): Promise<PuzzleTask[]> =>
  (await import('./workbook.ts')).readWorkbook(name, bytes);

async function loadPack(id: string, source: PackSource): Promise<PuzzleTask[]> {
  const file = puzzles.packs.find((pack) => pack.id === id)?.files?.[0];
  return file
    ? readWorkbook(file.name, await source.read(file))
    : (await import('./generate.ts')).generate(source.seed);
}

export const environment: Environment<PuzzleTask> = {
  taskSchema: puzzleTaskSchema,
  repeatable: true,
  rules,
  loadPack,
  readUpstreamBinary: async (name, bytes) =>
    name.toLowerCase().endsWith('.xlsx') ? readWorkbook(name, bytes) : undefined,
  // A puzzle is made of what it withholds.
  noise: { request: ({ story }) => story, facts: () => [] },
  solve,
  randomCall: (_task, _turns, random) => randomCall(random),
};
