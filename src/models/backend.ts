import * as z from 'zod/mini';
import type { Model, ModelInfo } from '../core/model.ts';

/** The context size where we choose it. The usual 4096 is too small for the longer episodes. */
export const DEFAULT_CONTEXT = 8192;

/** Which model to use, and how. It is recorded in the run, so it never holds a key. */
export const modelChoiceSchema = z.object({
  /** `BACKEND:MODEL`, such as `ollama:qwen3:4b`, or the name of a stand-in, such as `reference`. */
  spec: z.string(),
  /** A server's address, or a mirror of WebLLM's files. */
  baseUrl: z.optional(z.string()),
  /** The context size to ask for, where the back end lets us choose. */
  context: z.optional(z.int().check(z.gte(256))),
  threads: z.optional(z.int().check(z.gte(1))),
});
export type ModelChoice = z.infer<typeof modelChoiceSchema>;

/** What a back end is given besides the choice. None of it is recorded. */
export interface ConnectOptions {
  key?: string;
  /** A model file from the user's disk. */
  file?: Blob;
  /** Cancels connecting or downloading. */
  signal: AbortSignal;
  /** Reports a download or load. `fraction` runs from 0 to 1, when it is known. */
  onProgress?(progress: { text: string; fraction?: number }): void;
  /** Called each time a server answers 429, so that the run can send fewer requests at once. */
  onRateLimit?(): void;
  /** Replaces the usual waits on a server. */
  patience?: Partial<Patience>;
}

/** How long to wait for a server, in milliseconds. */
export interface Patience {
  /** For an answer that needs no work, such as the model list. */
  probe: number;
  /** For the first token, which follows the whole prompt's processing. */
  firstToken: number;
  /** Between later tokens. */
  stall: number;
  /** Before each retry. */
  retries: number[];
}

/** A model that is known to be reachable or loaded. */
export interface Connection extends Model {
  /** What the back end has told so far. Read it again after replies: it may have learnt more. */
  info(): ModelInfo;
  /** The most requests that it should be given at once, if there is a limit. */
  concurrency?: number;
  close(): Promise<void>;
}

/** What each back end's module exports. `choice.spec` is already split, so it gets the model's own name. */
export interface Client {
  connect(target: Target): Promise<Connection>;
  listModels?(target: Target): Promise<string[]>;
  unload?(target: Target): Promise<void>;
}

export interface Target extends Omit<ModelChoice, 'spec'>, ConnectOptions {
  backend: Backend;
  model: string;
}

export interface Backend {
  label: string;
  /** Where the model runs: behind an HTTP API, or inside this page. */
  place: 'server' | 'page';
  baseUrl?: string;
  /** The environment variables that usually hold its key. If there are any, its default address needs a key. */
  keyVariables: string[];
  load(): Promise<Client>;
}
