import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import { callTo, type Call } from '../../core/tool.ts';
import type { PuzzleTask } from './task.ts';
import { ask } from './tools.ts';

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

/** Asks the puzzle's own line of questions. For an official puzzle, those are its key points. */
export function* solve({ solution }: PuzzleTask): Solver {
  for (const question of solution) yield { thought: '', calls: [callTo(ask, { question })] };
}

export function randomCall(random: Random): Call {
  return callTo(ask, { question: `Is it about ${random.pick(IDLE_SUBJECTS)}?` });
}
