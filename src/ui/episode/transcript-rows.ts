import type { Snippet } from 'svelte';
import type { Log } from '../../core/episode.ts';
import type { Reply } from '../../core/message.ts';
import type { Tool } from '../../core/tool.ts';

export interface TranscriptProps {
  log: Log;
  /** Present while a reply is awaited, or if the episode ended on a request that got none. */
  unanswered?: Pick<Reply, 'text' | 'reasoning'>;
  /** What to call the person who made the step with this index. For a model or a script it gives nothing. */
  personAt?(index: number): string | undefined;
  /** The tools of a person's game, whose labels then name the calls. */
  tools?: Tool[];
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

export function rowsOf({ log, unanswered, personAt }: TranscriptProps): Row[] {
  const { opening, steps, tail, messages = [] } = log;
  // One press of "Give up" answers every step until the world ends the task. Only the first of them gets a row.
  const givesUp = (index: number): unknown => steps[index]?.reply.givesUp && personAt?.(index);
  return [
    ...(opening?.say ? [{ kind: 'task', index: 0 } as const] : []),
    ...steps
      .map((_, index) => ({ kind: 'step', index }) as const)
      .filter(({ index }) => !(givesUp(index) && givesUp(index - 1))),
    ...(unanswered && tail ? [{ kind: 'unanswered', index: steps.length } as const] : []),
    ...messages.map((_, index) => ({ kind: 'message', index }) as const),
  ];
}
