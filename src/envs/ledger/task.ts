import * as z from 'zod/mini';
import { RULES } from '../../../fixtures/ledger/policy.ts';
import { taskSchema } from '../../core/pack.ts';

export type Rule = keyof typeof RULES;
export const RULE_IDS = Object.keys(RULES) as [Rule, ...Rule[]];

export const OUTCOMES = ['done', 'refused', 'needs_info'] as const;

export const POLICY = 'policy.md';

const date = z.iso.date();
const decimal = z.string().check(z.regex(/^-?\d+(?:\.\d+)?$/));
export const fileSchema = z.object({ path: z.string(), text: z.string() });

const statementSchema = z.object({
  /** The path of the document that shows the statement to the agent. */
  path: z.string(),
  account: z.string(),
  currency: z.string(),
  from: date,
  to: date,
  closing: decimal,
  rows: z.array(z.object({ date, text: z.string(), amount: decimal, pending: z.optional(z.boolean()) })),
});
export type Statement = z.infer<typeof statementSchema>;
export type Row = Statement['rows'][number];

const editSchema = z.object({
  /** The entry that is replaced, by the id that the tools give it. Without one the text is appended. */
  id: z.optional(z.string()),
  /** Empty for a deletion. */
  text: z.string(),
  /** A transaction may also be dated later than in the text, up to this day. */
  until: z.optional(date),
});
export type Edit = z.infer<typeof editSchema>;

const sumsSchema = z.record(z.string(), z.int());

const closingSchema = z.object({
  date,
  /** The cents that each account must hold at the end of that day. */
  balances: sumsSchema,
  /** The faults that were planted, each with the cents by which it leaves accounts too high if it is overlooked. */
  faults: z.array(z.object({ mechanism: z.string(), why: z.string(), off: sumsSchema })),
  /** For some accounts, a sentence on how a part of the balance comes about. */
  workings: z.optional(z.record(z.string(), z.string())),
});
export type Closing = z.infer<typeof closingSchema>;

export const ledgerTaskSchema = z.extend(taskSchema, {
  request: z.string(),
  /** The ledger as the agent finds it, the main file first. */
  files: z.array(fileSchema).check(z.minLength(1)),
  /** The policy, statements and receipts, which can only be read. */
  documents: z.array(fileSchema),
  statements: z._default(z.array(statementSchema), []),
  lockDate: z.optional(date),
  /** Whether the opening message holds the documents and the ledger whole. */
  shown: z.optional(z.boolean()),
  /**
   * The edits that turn the given ledger into the right one. The agent may change the entries and accounts that
   * they touch.
   */
  edits: z.array(editSchema),
  /** A hard task is graded on these balances in place of edits. Any transaction after the lock date may be changed. */
  closing: z.optional(closingSchema),
  /** The mechanism of a hard task that the reference solver is to leave unhandled. */
  overlooked: z.optional(z.string()),
  outcome: z._default(z.enum(OUTCOMES), 'done'),
  /** The rule that a refusal must name. */
  rule: z.optional(z.enum(RULE_IDS)),
  /** The parts of the request that noise may withhold. */
  facts: z._default(z.array(z.string()), []),
  /** Present if the ledger is the user's own: what they should know of how it was read. */
  notes: z.optional(z.array(z.string())),
});
export type LedgerTask = z.infer<typeof ledgerTaskSchema>;
