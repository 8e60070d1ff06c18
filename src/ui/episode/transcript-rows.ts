import type { Snippet } from 'svelte';
import type { Log } from '../../core/episode.ts';
import type { Reply } from '../../core/message.ts';

export interface TranscriptProps {
  log: Log;
  /** Present while a reply is awaited, or if the episode ended on a request that got none. */
  unanswered?: Pick<Reply, 'text' | 'reasoning'>;
  /** What to call the person who made the step with this index. For a model or a script it gives nothing. */
  personAt?(index: number): string | undefined;
  /** Goes into the heading of each step, given its index. */
  actions?: Snippet<[number]>;
  /** Goes under each step, given its index. */
  notes?: Snippet<[number]>;
}

/** One block of a transcript. The index is that of a step, or of an imported message. */
export interface Row {
  kind: 'task' | 'step' | 'unanswered' | 'message';
  index: number;
}

export function rowsOf({ log, unanswered }: TranscriptProps): Row[] {
  const { opening, steps, tail, messages = [] } = log;
  return [
    ...(opening?.say ? [{ kind: 'task', index: 0 } as const] : []),
    ...steps.map((_, index) => ({ kind: 'step', index }) as const),
    ...(unanswered && tail ? [{ kind: 'unanswered', index: steps.length } as const] : []),
    ...messages.map((_, index) => ({ kind: 'message', index }) as const),
  ];
}
