import * as z from 'zod/mini';
import { taskSchema } from '../../core/pack.ts';
import { airlineDatabaseSchema } from './world/airline/records.ts';
import { databaseSchema } from './world/desk/records.ts';

const texts = z.array(z.string());

const scriptSchema = z.object({
  /** The opening, and then an answer to each of the agent's first messages. */
  lines: texts.check(z.minLength(1)),
  /** What the customer says after those lines, for as long as something is left to do. */
  confirmation: z.string(),
});
export type Script = z.infer<typeof scriptSchema>;

/** What a model or a person is told, to play the customer. */
const roleSchema = z.object({ guidelines: z.string(), scenario: z.string() });
export type Role = z.infer<typeof roleSchema>;

const retailTaskSchema = z.extend(taskSchema, {
  domain: z.optional(z.literal('retail')),
  policy: z.string(),
  database: databaseSchema,
  customer: z.union([scriptSchema, roleSchema]),
  /** The names of the only tools that are offered. Without it, all are. */
  tools: z.optional(texts),
  /** The expected calls. The database must end in the state that they leave it in. */
  actions: z.array(z.object({ tool: z.string(), args: z.record(z.string(), z.unknown()) })),
  /** If given, no record may be changed before this customer has been looked up, and has said yes. */
  identifies: z.optional(z.string()),
  /** Values that the agent must tell the customer. */
  facts: z._default(texts, []),
  /** What a judge must find true of the conversation. */
  assertions: z._default(texts, []),
});
export type RetailTask = z.infer<typeof retailTaskSchema>;

const airlineTaskSchema = z.extend(retailTaskSchema, {
  domain: z.literal('airline'),
  database: airlineDatabaseSchema,
});
export type AirlineTask = z.infer<typeof airlineTaskSchema>;

export const deskTaskSchema = z.discriminatedUnion('domain', [retailTaskSchema, airlineTaskSchema]);
export type DeskTask = RetailTask | AirlineTask;
