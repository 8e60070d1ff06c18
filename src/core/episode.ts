import * as z from 'zod/mini';
import { groupBy } from './group-by.ts';
import { omissionSchema } from './history.ts';
import { innerCallsOf } from './inner-calls.ts';
import { messageSchema, replySchema, usageSchema } from './message.ts';
import { functionSchema, jsonSchemaSchema } from './model.ts';
import { labelsSchema } from './pack.ts';
import { protocolNameSchema } from './settings.ts';
import { actionSchema, faultSchema, outcomeSchema, turnSchema } from './world.ts';

/** One request, stored as a change to its conversation as that stood after the previous reply. */
export const promptSchema = z.object({
  conversation: z.string(),
  /** How many of the earlier messages stay. */
  keep: z.int().check(z.gte(0)),
  add: z.array(messageSchema),
  omitted: z.optional(omissionSchema),
  /**
   * The tools or schema on offer. It is logged with a conversation's first request and whenever it changes, and
   * applies to the later requests too.
   */
  offer: z.optional(
    z.object({ tools: z.optional(z.array(functionSchema)), schema: z.optional(jsonSchemaSchema) }),
  ),
});
export type Prompt = z.infer<typeof promptSchema>;

const serviceCallSchema = z.object({ name: z.string(), request: z.unknown(), answer: z.unknown() });
export type ServiceCall = z.infer<typeof serviceCallSchema>;

/** A turn, with the answers from outside services that the world used to make it. */
export const loggedTurnSchema = z.extend(turnSchema, {
  services: z.optional(z.array(serviceCallSchema)),
  /** True if an imported log lacked the results, so that these are a replay's. */
  isReplayed: z.optional(z.boolean()),
});
export type LoggedTurn = z.infer<typeof loggedTurnSchema>;

/** A model call that a design made. Its request is stored as a change to the call that lies `back` calls earlier. */
const innerCallSchema = z.object({
  label: z.optional(z.string()),
  back: z.optional(z.int().check(z.gte(1))),
  ...z.pick(promptSchema, { keep: true, add: true, offer: true }).shape,
  reply: replySchema,
  ms: z.number(),
});
export type InnerCall = z.infer<typeof innerCallSchema>;

export const stepSchema = z.object({
  prompt: promptSchema,
  reply: replySchema,
  action: actionSchema,
  turn: loggedTurnSchema,
  /** How long the reply took. */
  ms: z.number(),
  /** Present if a design played the step: all that the model was asked. `prompt` was then only on offer. */
  inner: z.optional(z.array(innerCallSchema)),
});
export type Step = z.infer<typeof stepSchema>;

/** Everything that happened in an episode. */
export const logSchema = z.object({
  opening: z.optional(loggedTurnSchema),
  steps: z.array(stepSchema),
  /** Messages that follow the last reply: a request with no answer yet, or the final observation. */
  tail: z.optional(promptSchema),
  /** A design's model calls for a step that it has not taken yet. */
  pending: z.optional(z.array(innerCallSchema)),
  /** What a design was shown of an earlier trial of the task. */
  lastFailure: z.optional(z.array(messageSchema)),
  /** The grading of an episode that was cut off. */
  closing: z.optional(loggedTurnSchema),
  /** The conversation of an episode that another program recorded without steps, in OpenAI's chat form. */
  messages: z.optional(z.array(z.looseObject({ role: z.string() }))),
});
export type Log = z.infer<typeof logSchema>;

/** What is known of an episode that came from AgentBench's or τ-bench's own logs. */
export interface Imported {
  /** Upstream's own index and word for the status. */
  index?: string;
  status?: string;
  /** True if upstream's client left repeated messages out of the log, and steps are missing for that reason. */
  repeatsLeftOut?: boolean;
  /** Present once its calls were played through our world. The logged score stands, whatever this says. */
  replay?: {
    score: number;
    /** The first step whose result was not the logged one, counted from 1. */
    divergedAt?: number;
    /** True if the episode's reason and scenes are the replay's. */
    explains: boolean;
  };
}

/** The field is not checked when a file is read, because another program may use its name for anything. */
export const importedOf = ({ imported }: Result): Imported | undefined =>
  typeof imported === 'object' && imported !== null ? imported : undefined;

/** An episode without its log: all that lists and reports need. Unknown fields are kept. */
export const resultSchema = z.looseObject({
  pack: z.string(),
  env: z.string(),
  task: z.string(),
  trial: z.int().check(z.gte(0)),
  /** Changes when the task or its grading does. Episodes of version 0.1.0 and of other programs have none. */
  taskHash: z.optional(z.string()),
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
  /** How many replies had calls in their text that the server should have parsed. */
  unparsed: z.optional(z.int()),
  /** How many replies were stopped after their action, and how many of those have no token counts. */
  stopped: z.optional(z.int()),
  uncounted: z.optional(z.int()),
  /** In how many steps the agent's work was stopped at a time limit. A step that its own module never took counts too. */
  timeouts: z.optional(z.int()),
  /** How many model calls a design made. */
  modelCalls: z.optional(z.int()),
  /** True if a design was shown an earlier trial of the task, so that this one is not independent of it. */
  informed: z.optional(z.boolean()),
  /** True if the agent broke it off, by a fault in its own code or by walking away. It then scores 0. */
  forfeited: z.optional(z.boolean()),
  /** True if it failed because the agent gave up. The status is then only how the world's rules count that. */
  gaveUp: z.optional(z.boolean()),
  /** The kinds of noise that acted on it. */
  noise: z.optional(z.array(z.string())),
  /** The first step at which playing the stored replies again gave other observations. */
  divergedAt: z.optional(z.int()),
  /** Present if it came in a table's link. Its log has little but the `replies`, until replay has `rebuilt` the rest. */
  abridged: z.optional(z.enum(['replies', 'rebuilt'])),
});
export type Result = z.infer<typeof resultSchema>;

export interface Episode {
  result: Result;
  log: Log;
}

/** Only the log that was read last is held, so that a pass over a run of any size takes little memory. */
let latest: { read: () => Log; log: Log } | undefined;

/** An episode whose log is read whenever it is asked for. To keep that so, pass the episode on, and not its log. */
export function withLazyLog(result: Result, read: () => Log): Episode {
  return {
    result,
    get log() {
      if (latest?.read !== read) latest = { read, log: read() };
      return latest.log;
    },
  };
}

export const hasFailed = ({ score }: Pick<Result, 'score'>): boolean => score !== null && score < 1;

/** Identifies an episode within its run. */
export function episodeKey({ pack, task, trial }: Pick<Result, 'pack' | 'task' | 'trial'>): string {
  return JSON.stringify([pack, task, trial]);
}

const collator = new Intl.Collator('en', { numeric: true });
/** Checks for equal names first, because most names in a long run are equal and the collator is slow. */
const naturalOrder = (a: string, b: string): number => (a === b ? 0 : collator.compare(a, b));

/** What decides where a result stands in a list. */
export type Rank = Pick<Result, 'pack' | 'level' | 'task' | 'trial'>;

/** The order in which episodes are listed and exported. */
export function compareResults(a: Rank, b: Rank): number {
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

type Counts =
  'stepCount' | 'usage' | 'ms' | 'faults' | 'unparsed' | 'stopped' | 'uncounted' | 'timeouts' | 'modelCalls';

/** The counts that a result carries about its steps. */
export function measure({ steps, pending = [] }: Pick<Log, 'steps' | 'pending'>): Pick<Result, Counts> {
  const asked = [...steps.flatMap((step): Pick<Step, 'reply' | 'ms'>[] => step.inner ?? [step]), ...pending];
  const usage: NonNullable<Result['usage']> = {};
  const faults: NonNullable<Result['faults']> = {};
  let ms = 0;
  for (const call of asked) {
    for (const kind of ['input', 'cached', 'output'] as const) {
      const count = call.reply.usage?.[kind];
      if (count !== undefined) usage[kind] = (usage[kind] ?? 0) + count;
    }
    ms += call.ms;
  }
  for (const { action } of steps) {
    const fault = action.unread?.fault;
    if (fault) faults[fault] = (faults[fault] ?? 0) + 1;
  }
  const counts = {
    unparsed: steps.filter(({ action }) => action.unparsed).length,
    stopped: asked.filter(({ reply }) => reply.stopped).length,
    uncounted: asked.filter(({ reply }) => reply.stopped && reply.usage?.input === undefined).length,
    timeouts: steps.filter(({ turn }) => turn.timedOut).length,
    modelCalls: innerCallsOf({ steps, pending }).length,
  };
  const present = Object.entries(counts).filter(([, number]) => number > 0);
  return { stepCount: steps.length, usage, ms, faults, ...Object.fromEntries(present) };
}
