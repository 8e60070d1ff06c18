import { ENDINGS, STEMS } from '../../../../../fixtures/toolbox/words.ts';
import type { Random } from '../../../../core/random.ts';
import type { Attachment, Scenario } from '../../task.ts';
import type { Page } from '../../world/web/page.ts';

export interface Case {
  request: string;
  attachments: Attachment[];
  pages: Page[];
  /** From the generator's own record of what is true. */
  answer: string;
  /** For each mechanism, what is overlooked and where it can be seen. It completes "The agent overlooked that". */
  evidence: Record<string, string>;
}

/** A kind of hard task. */
export interface Job {
  scenario: Scenario;
  domain: string;
  mechanisms: string[];
  /** Those to which no document points. They are drawn more often than the rest. */
  unprompted: string[];
  make(random: Random, mechanisms: string[]): Case;
}

/** Every invented name of one sort, in random order. */
export const inventNames = (random: Random, sort: keyof typeof ENDINGS): string[] =>
  random.shuffle(STEMS.flatMap((stem) => ENDINGS[sort].map((ending) => stem.en + ending.en)));

/** Takes an item out of a supply that is known to be large enough. */
export function take<T>(supply: T[]): T {
  const item = supply.pop();
  if (item === undefined) throw new RangeError('The supply has run out.');
  return item;
}

/** Puts dated writings in order and numbers them, so that one can cite another. */
export function numberInOrder<T extends { day: number; number?: number }>(
  writings: T[],
  random: Random,
): T[] {
  const ordered = random.shuffle(writings).sort((a, b) => a.day - b.day);
  for (const [index, writing] of ordered.entries()) writing.number = index + 1;
  return ordered;
}
