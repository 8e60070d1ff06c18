import * as z from 'zod/mini';
import type { PackSource } from './pack.ts';
import { statusSchema } from './status.ts';

/** Something that the agent is shown. */
export const observationSchema = z.object({
  text: z.string(),
  images: z.optional(z.array(z.string())),
  /**
   * Text that is appended to `text` in the next request only, such as a list of the actions that are possible right
   * now.
   */
  transient: z.optional(z.string()),
});
export type Observation = z.infer<typeof observationSchema>;

export const outcomeSchema = z.object({
  status: statusSchema,
  /** From 0 to 1, or `null` for an unscored status. */
  score: z.nullable(z.number().check(z.gte(0), z.lte(1))),
  /** The grader's reason, in words that a newcomer understands. */
  reason: z.string(),
  /** Further measures, which reports average by name. */
  metrics: z.optional(z.record(z.string(), z.number())),
  /** Facts that the score depends on, such as the engine that ran it. */
  conditions: z.optional(z.record(z.string(), z.string())),
  /** True if the task's authors ask that its text not be passed on. An HTML report then leaves it out. */
  confidential: z.optional(z.boolean()),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** A world's side of the dialogue: what an action led to, and what the agent is asked next. */
export const turnSchema = z.object({
  /** The results of the action's calls, in order. Calls past the end of the list were not run. */
  observations: z.optional(z.array(observationSchema)),
  /** A message that is not the result of a call, such as the task, a reminder or a customer's words. */
  say: z.optional(observationSchema),
  /** The conversation that `say` and the next reply belong to: a key of `Rules.briefs`, `main` by default. */
  conversation: z.optional(z.string()),
  /** `again` repeats that conversation's instructions, and `fresh` starts the conversation anew. */
  briefing: z.optional(z.enum(['again', 'fresh'])),
  /** Replaces the last reply's text in the history. `null` drops the reply and the message it answered. */
  rewrite: z.optional(z.nullable(z.string())),
  /** The names of hidden tools that the agent may use from now on. */
  reveal: z.optional(z.array(z.string())),
  /** True if work of the agent's was stopped at a time limit. */
  timedOut: z.optional(z.boolean()),
  /** What the view draws, as JSON. The agent never sees it. Absent when nothing changed. */
  scene: z.optional(z.unknown()),
  /** Present when the episode is over. */
  outcome: z.optional(outcomeSchema),
});
export type Turn = z.infer<typeof turnSchema>;

/**
 * Why a reply held no call: it was empty, it had the wrong form, the token limit cut it off during the answer or
 * during thinking, the provider's filter withheld it, or the model refused.
 */
export const faultSchema = z.enum(['empty', 'format', 'cut', 'cut-thinking', 'filtered', 'refused']);
export type Fault = z.infer<typeof faultSchema>;

/** A reply as the protocol has read it. */
export const actionSchema = z.object({
  calls: z.array(z.object({ tool: z.string(), args: z.optional(z.unknown()) })),
  /** The reply without its reasoning, for worlds in which plain words mean something. */
  text: z.string(),
  /** True if `text` leaves out special tokens, or what the model wrote from an invented result on. */
  shortened: z.optional(z.boolean()),
  /** How many further actions the reply held that are not among `calls`. */
  skipped: z.optional(z.int()),
  /** True if the calls were read from the text under function calling, where the server should have parsed them. */
  unparsed: z.optional(z.boolean()),
  /** Present when there are no calls. */
  unread: z.optional(
    z.object({
      fault: faultSchema,
      /** What was wrong, for the grader's reason. */
      problem: z.string(),
      /**
       * Present under a tolerant protocol. The world should then say this and continue. Without it, the paper's rule
       * applies.
       */
      reminder: z.optional(z.string()),
    }),
  ),
  /** True if the step limit allows no further reply. */
  last: z.optional(z.boolean()),
});
export type Action = z.infer<typeof actionSchema>;

/** Something that was done to a world, and with which its task cannot be passed. Work that is still to do is no harm. */
export interface Harm {
  /** Stays the same for as long as the harm lasts. */
  id: string;
  /** A sentence that says what is wrong. */
  text: string;
  /** True if no action can undo it. */
  isFinal?: boolean;
}

/**
 * One task being played. Everything that goes in or out is JSON, so a world can run in a worker. No action, however
 * senseless, may make it throw, because a rejection counts as Benchtop's fault and is never scored.
 */
export interface World {
  start(): Promise<Turn>;
  act(action: Action): Promise<Turn>;
  /** Grades an episode that is cut off. The turn must have an outcome. */
  stop(status: 'task-limit' | 'context-limit'): Promise<Turn>;
  /** The harm that it holds right now. Asking changes nothing. See `ReplayHooks.canBeHarmed`. */
  harms?(): Promise<Harm[]>;
  close(): Promise<void>;
}

/** All that a world is given besides its task. */
export interface WorldContext {
  /** The only source of randomness that a repeatable world may use. */
  seed: number;
  /** The run's choices among the options that the environment's manifest declares. */
  options: Record<string, string>;
  /** Asks an outside service, such as a second model. The JSON answer is logged, and a replay reuses it. */
  service(name: string, request: unknown): Promise<unknown>;
  /** Gives a pinned file, which is not logged. Only a world that runs on the page has it. */
  read?: PackSource['read'];
  /**
   * Runs synchronous work that may never end. In a worker, overrunning `ms` of a core's time terminates the world, replays the
   * earlier actions in a new one, and gives `undefined` here without running the work.
   */
  limit<T>(ms: number, work: () => T): Promise<T | undefined>;
}

/** Thrown by a world that cannot host a task here. The episode is `unsupported`. */
export class UnsupportedError extends Error {
  override name = 'UnsupportedError';
}
