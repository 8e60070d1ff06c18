import * as z from 'zod/mini';
import { groupBy } from './group-by.ts';
import { omissionSchema } from './history.ts';
import { messageSchema, replySchema, usageSchema } from './message.ts';
import { functionSchema, jsonSchemaSchema } from './model.ts';
import { labelsSchema } from './pack.ts';
import { protocolNameSchema } from './settings.ts';
import { actionSchema, faultSchema, outcomeSchema, turnSchema } from './world.ts';

/** One request, as a change to its conversation as it stood after the previous reply. */
export const promptSchema = z.object({
  conversation: z.string(),
  /** How many of the earlier messages stay. */
  keep: z.int().check(z.gte(0)),
  add: z.array(messageSchema),
  omitted: z.optional(omissionSchema),
  /** Logged with a conversation's first request and whenever it changes, and in force for the later ones. */
  offer: z.optional(
    z.object({ tools: z.optional(z.array(functionSchema)), schema: z.optional(jsonSchemaSchema) }),
  ),
});
export type Prompt = z.infer<typeof promptSchema>;

const serviceCallSchema = z.object({ name: z.string(), request: z.unknown(), answer: z.unknown() });
export type ServiceCall = z.infer<typeof serviceCallSchema>;

/** A turn, with the outside answers that the world used to make it. */
export const loggedTurnSchema = z.extend(turnSchema, { services: z.optional(z.array(serviceCallSchema)) });
export type LoggedTurn = z.infer<typeof loggedTurnSchema>;

export const stepSchema = z.object({
  prompt: promptSchema,
  reply: replySchema,
  action: actionSchema,
  turn: loggedTurnSchema,
  /** How long the reply took. */
  ms: z.number(),
});
export type Step = z.infer<typeof stepSchema>;

/** Everything that happened in an episode. */
export const logSchema = z.object({
  opening: z.optional(loggedTurnSchema),
  steps: z.array(stepSchema),
  /** Messages that follow the last reply: a request with no answer yet, or the final observation. */
  tail: z.optional(promptSchema),
  /** The grading of an episode that was cut off. */
  closing: z.optional(loggedTurnSchema),
  /** The conversation of an episode that another program recorded without steps, in OpenAI's chat form. */
  messages: z.optional(z.array(z.looseObject({ role: z.string() }))),
});
export type Log = z.infer<typeof logSchema>;

/** An episode without its log: all that lists and reports need. Unknown fields are kept. */
export const resultSchema = z.looseObject({
  pack: z.string(),
  env: z.string(),
  task: z.string(),
  trial: z.int().check(z.gte(0)),
  ...outcomeSchema.shape,
  ...labelsSchema.shape,
  reason: z.optional(z.string()),
  title: z.optional(z.string()),
  protocol: z.optional(protocolNameSchema),
  seed: z.optional(z.number()),
  stepCount: z.optional(z.int()),
  usage: z.optional(usageSchema),
  /** Time spent waiting for replies. */
  ms: z.optional(z.number()),
  /** How many replies held no action, by cause. */
  faults: z.optional(z.partialRecord(faultSchema, z.int())),
  /** The kinds of noise that acted on it. */
  noise: z.optional(z.array(z.string())),
  /** The first step at which playing the stored replies again gave other observations. */
  divergedAt: z.optional(z.int()),
});
export type Result = z.infer<typeof resultSchema>;

export interface Episode {
  result: Result;
  log: Log;
}

/** Identifies an episode within its run. */
export function episodeKey({ pack, task, trial }: Pick<Result, 'pack' | 'task' | 'trial'>): string {
  return JSON.stringify([pack, task, trial]);
}

const collator = new Intl.Collator('en', { numeric: true });
/** Most names in a long run are equal, and the collator is slow to say so. */
const naturalOrder = (a: string, b: string): number => (a === b ? 0 : collator.compare(a, b));

/** The order in which episodes are listed and exported. */
export function compareResults(a: Result, b: Result): number {
  const byLevel = (a.level ?? 0) - (b.level ?? 0);
  return naturalOrder(a.pack, b.pack) || byLevel || naturalOrder(a.task, b.task) || a.trial - b.trial;
}

/** The same order as `compareResults` gives, and quicker where tasks have many trials. */
export function sortResults(results: Result[]): Result[] {
  const tasks = [...groupBy(results, ({ pack, task }) => `${pack} ${task}`).values()];
  return tasks
    .sort(([a], [b]) => compareResults(a as Result, b as Result))
    .flatMap((trials) => trials.sort((a, b) => a.trial - b.trial));
}

/** The turns so far, the opening first. */
export function turnsOf({ opening, steps, closing }: Log): LoggedTurn[] {
  return [opening, ...steps.map((step) => step.turn), closing].filter((turn) => turn !== undefined);
}

/** The counts that a result carries about its steps. */
export function measure(steps: Step[]): Pick<Result, 'stepCount' | 'usage' | 'ms' | 'faults'> {
  const usage: NonNullable<Result['usage']> = {};
  const faults: NonNullable<Result['faults']> = {};
  let ms = 0;
  for (const step of steps) {
    for (const kind of ['input', 'cached', 'output'] as const) {
      const count = step.reply.usage?.[kind];
      if (count !== undefined) usage[kind] = (usage[kind] ?? 0) + count;
    }
    const fault = step.action.unread?.fault;
    if (fault) faults[fault] = (faults[fault] ?? 0) + 1;
    ms += step.ms;
  }
  return { stepCount: steps.length, usage, ms, faults };
}
