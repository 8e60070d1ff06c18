import type { Language, Words } from '../../../../../fixtures/toolbox/words.ts';
import type { Move } from '../../../../core/environment.ts';
import type { Random } from '../../../../core/random.ts';
import type { Turn } from '../../../../core/world.ts';
import type { Slots, Value } from '../../world/phrase.ts';
import type { Attachment, Check, ToolboxTask, WebNoise } from '../../task.ts';
import type { ToolName } from '../../tools.ts';
import type { Facts } from '../../world/web/facts.ts';

/** A sequence of the reference solver's moves, which returns what it found. */
export type Steps<Found> = Generator<Move, Found, Turn>;

export interface Materials {
  random: Random;
  facts: Facts;
  language: Language;
}

export interface Draft extends Pick<ToolboxTask, 'data'> {
  /** What fills the request. */
  slots?: Record<string, Value>;
  check: Check;
  attachments?: Attachment[];
  /** The idealised twin's attachments, if they differ. */
  clean?: Attachment[];
  milestones: Value[];
}

/** What a procedure reads from the opening message. It never sees the task itself. */
export interface Opening {
  slots: Slots;
  language: Language;
  files: string[];
}

export interface Template {
  id: string;
  domain: string;
  level: number;
  request: Words;
  /** What the idealised twin is told: the tools, and the hosts of the sites. */
  tools: ToolName[];
  sites?: string[];
  /** What its web has besides the obstacles that all have. */
  noise?: WebNoise[];
  make(materials: Materials): Draft;
  /** Gives the final answer. */
  solve(opening: Opening): Steps<string | number | undefined>;
}

export const aliasesOf = ({ en, zh }: Words, language: Language): string[] =>
  language === 'en' ? [en, zh] : [zh, en];
export const named = (name: Words, language: Language): Check => ({
  type: 'text',
  aliases: aliasesOf(name, language),
});
export const exactly = (value: number): Check => ({ type: 'number', value, tolerance: 0 });
export const toCents = (value: number): Check => ({
  type: 'number',
  value: Number(value.toFixed(2)),
  tolerance: 0.011,
});
