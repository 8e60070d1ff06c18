import type { Environment, Solver } from '../../core/environment.ts';
import type { PackSource } from '../../core/pack.ts';
import { callTo } from '../../core/tool.ts';
import { puzzles } from './manifest.ts';
import { ask, rules } from './rules.ts';
import { puzzleTaskSchema, type PuzzleTask } from './task.ts';

const IDLE_SUBJECTS = [
  'money',
  'an animal',
  'the weather',
  'a child',
  'food',
  'a machine',
  'a crime',
  'a joke',
  'work',
  'luck',
];

const readWorkbook = async (name: string, bytes: Uint8Array): Promise<PuzzleTask[]> =>
  (await import('./workbook.ts')).readWorkbook(name, bytes);

async function loadPack(id: string, source: PackSource): Promise<PuzzleTask[]> {
  const file = puzzles.packs.find((pack) => pack.id === id)?.files?.[0];
  return file
    ? readWorkbook(file.name, await source.read(file))
    : (await import('./generate.ts')).generate(source.seed);
}

/** Asks the puzzle's own line of questions. For an official puzzle, those are its key points. */
function* solve({ solution }: PuzzleTask): Solver {
  for (const question of solution) yield { thought: '', calls: [callTo(ask, { question })] };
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
  randomCall: (_task, _turns, random) =>
    callTo(ask, { question: `Is it about ${random.pick(IDLE_SUBJECTS)}?` }),
};
