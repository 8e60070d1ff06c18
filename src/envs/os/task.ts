import * as z from 'zod/mini';
import { ENGINES } from '../../engines/shell/shell.ts';
import { taskSchema } from '../../core/pack.ts';
import { RELEASE_NAMES } from '../kit/release.ts';

export const COMPARERS = ['integer-match', 'string-match', 'size-match', 'containing', 'in'] as const;
export type Comparer = (typeof COMPARERS)[number];

const scriptSchema = z.object({ language: z._default(z.string(), 'bash'), code: z.string() });
export type Script = z.infer<typeof scriptSchema>;

/** The grader tries every set of a probe's oversights. */
const MAX_OVERSIGHTS = 10;

/** A command that must print exactly `output` once the agent is done. `about` says what it shows. */
const probeSchema = z.object({
  about: z.string(),
  /** Scripts that are run first, each by itself, as together they may be too long for one command. */
  prepare: z.optional(z.array(z.string())),
  command: z.string(),
  output: z.string(),
  /** For an output of named totals: what an agent may overlook, and by how much that leaves each total too high. */
  oversights: z.optional(
    z
      .array(z.object({ what: z.string(), off: z.record(z.string(), z.number()) }))
      .check(z.maxLength(MAX_OVERSIGHTS)),
  ),
  /** For such an output: single items that are easily put in the wrong total, whole or by half. */
  items: z.optional(z.array(z.object({ what: z.string(), amount: z.number() }))),
});
export type Probe = z.infer<typeof probeSchema>;

const checkSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('answer'), answer: z.string(), strip: z.boolean() }),
  z.object({ kind: z.literal('pattern'), regex: z.string(), strip: z.boolean() }),
  /** Each step gets the answer and the output of the steps before it, and must succeed. */
  z.object({ kind: z.literal('scripts'), steps: z.array(z.union([z.enum(COMPARERS), scriptSchema])) }),
  z.object({ kind: z.literal('state'), probes: z.array(probeSchema).check(z.minLength(1)) }),
]);
export type Check = z.infer<typeof checkSchema>;

/** One command of the reference solution. In later commands, `<<name>>` stands for what this one printed. */
const commandSchema = z.object({ thought: z.string(), command: z.string(), name: z.optional(z.string()) });
export type Command = z.infer<typeof commandSchema>;

export const osTaskSchema = z.extend(taskSchema, {
  /** Whose rules apply. `release.ts` lists them. */
  release: z.enum(RELEASE_NAMES),
  request: z.string(),
  /** The engines that can host the task. Without it, any may try. */
  engines: z.optional(z.array(z.enum(ENGINES))),
  /** How the gaps begin that the request says not to count on. Trying one excuses no failure. */
  ruledOut: z.optional(z.array(z.string())),
  /** The set-up scripts. Each runs as a separate process. */
  init: z._default(z.array(scriptSchema), []),
  /** Typed into the agent's shell before its first command. */
  start: z.optional(z.string()),
  check: checkSchema,
  solution: z._default(z.array(commandSchema), []),
  /** For the hard kind `tariff`: the figures of each pricing rule. */
  tariff: z.optional(z.record(z.string(), z.array(z.number()))),
  /** Why the task cannot be played, if one of its script files could not be loaded. */
  missing: z.optional(z.string()),
});
export type OsTask = z.infer<typeof osTaskSchema>;
