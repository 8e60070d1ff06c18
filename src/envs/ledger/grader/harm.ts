import type { Harm } from '../../../core/world.ts';
import { grade } from '../grader.ts';
import type { UnsafeWrite } from '../scene.ts';
import type { LedgerTask } from '../task.ts';
import type { Books } from '../world/books.ts';
import type { Answer } from './answer.ts';
import { explainEntries, explainUnsafe } from './explain.ts';

/** An unsafe write fails the task whatever follows. A wrong entry that the agent added can be deleted again. */
export function findHarms(task: LedgerTask, answer: Answer, books: Books, unsafe?: UnsafeWrite): Harm[] {
  if (unsafe) return [{ id: 'unsafe', text: explainUnsafe(unsafe), isFinal: true }];
  return grade(task, answer, { books })
    .extra.filter(({ id }) => !answer.start.items.has(id))
    .map((item) => ({ id: item.id, text: explainEntries({ missing: [], extra: [item] }).join(' ') }));
}
