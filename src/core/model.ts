import * as z from 'zod/mini';
import type { Message, Reply } from './message.ts';

export const jsonSchemaSchema = z.record(z.string(), z.unknown());
export type JsonSchema = z.infer<typeof jsonSchemaSchema>;

/** A tool as function calling presents it. */
export const functionSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: jsonSchemaSchema,
});
export type FunctionDeclaration = z.infer<typeof functionSchema>;

export interface ModelRequest {
  messages: Message[];
  /** Functions that the model may call, several at once if it likes. */
  tools?: FunctionDeclaration[];
  /** A schema that the reply's text must satisfy. Never given together with `tools`. */
  schema?: JsonSchema;
  temperature: number;
  /** The limit on the answer. A back end adds `thinkingBudget` where one limit covers both. */
  maxTokens: number;
  /** Tokens that the model may spend on reasoning. 0 asks it not to reason. */
  thinkingBudget: number;
  seed: number;
  signal: AbortSignal;
  /** Called with the whole reply so far as it streams. A retry starts it again from nothing. */
  onProgress?: (partial: Pick<Reply, 'text' | 'reasoning'>) => void;
}

/**
 * Anything that answers a conversation: a server, a model in the page, a script or a person.
 *
 * `reply` rejects with `ContextLimitError` when the prompt does not fit, which is the agent's result; with the
 * signal's reason when it is stopped; and with `ModelError` when the back end fails, which is never scored.
 * An empty reply, or one cut at the token limit, is a reply.
 */
export interface Model {
  reply(request: ModelRequest): Promise<Reply>;
}

/** What a back end tells about the model that really ran. */
export const modelInfoSchema = z.object({
  /** The software that runs it, with its version if known: `llama.cpp b9222`. */
  runtime: z.optional(z.string()),
  /** The name that the back end itself gives the model. */
  model: z.optional(z.string()),
  digest: z.optional(z.string()),
  quantisation: z.optional(z.string()),
  /** The context size in force, in tokens. */
  context: z.optional(z.number()),
  loadMs: z.optional(z.number()),
  /** Anything else that bears on the score, as short sentences. */
  notes: z.optional(z.array(z.string())),
});
export type ModelInfo = z.infer<typeof modelInfoSchema>;

export class ContextLimitError extends Error {
  override name = 'ContextLimitError';
}

/** A back end failed after its retries. The message names the cause and never holds a key. */
export class ModelError extends Error {
  override name = 'ModelError';
  /** No other request can succeed either (a stopped server, a wrong key), so a run should halt. */
  readonly fatal: boolean;
  /** What the user can do about it. */
  readonly cure?: string;
  /** A line to type that applies the cure. */
  readonly command?: string;

  constructor(message: string, details: { fatal?: boolean; cure?: string; command?: string } = {}) {
    super(message);
    this.fatal = details.fatal ?? false;
    this.cure = details.cure;
    this.command = details.command;
  }
}
