import type { Brief, Move } from '../environment.ts';
import type { Reply } from '../message.ts';
import type { ModelRequest } from '../model.ts';
import type { Call } from '../tool.ts';

/** The part of a request that tells the back end what form the reply takes. */
export type Offer = Pick<ModelRequest, 'tools' | 'schema'>;

/** How actions are written. It changes neither the task nor its grading. */
export interface Protocol {
  /** Whose message carries the instructions. */
  speaker: 'system' | 'user';
  /** The paragraph that follows the instructions and explains the format. */
  explain(brief: Brief): string;
  offer(brief: Brief): Offer;
  /** The calls in a reply whose reasoning is removed, or a sentence that says why there are none. */
  read(reply: Reply, brief: Brief, last: boolean): Call[] | string;
  /** What to say after a reply with no call. A protocol without it leaves such a reply to the paper's rules. */
  remind?(brief: Brief): string;
  /** A move as a perfect model would write it. `id` makes its call ids unique within a conversation. */
  write(move: Move, brief: Brief, id: string): Reply;
}
