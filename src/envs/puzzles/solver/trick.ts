import { TOPICS } from '../../../../fixtures/puzzles/topics.ts';
import type { Solver } from '../../../core/environment.ts';
import { callTo } from '../../../core/tool.ts';
import { ask } from '../tools.ts';

/** Puts one common subject after another into the same question, whatever the story. */
export function* trick(): Solver {
  for (const topic of [
    'child',
    'show',
    'school',
    'vehicle',
    'machine',
    'water',
    'game',
    'animal',
    'food',
    'health',
    'work',
    'money',
  ]) {
    for (const word of TOPICS[topic]?.[1].split('|').slice(0, 2) ?? [])
      yield { thought: '', calls: [callTo(ask, { question: `Was there a ${word}?` })] };
  }
}
