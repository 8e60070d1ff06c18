import { abortable } from '../../core/abortable.ts';
import { messageOf } from '../../core/errors.ts';
import type { Reply } from '../../core/message.ts';
import {
  ContextLimitError,
  ModelError,
  type Model,
  type ModelInfo,
  type ModelRequest,
} from '../../core/model.ts';
import type { Connection } from '../backend.ts';
import { refuseFullContext, saysOverflow } from '../overflow.ts';

/** A loaded model. Once stopped, its `reply` settles when it is ready for another request. */
export interface Engine extends Model {
  info: ModelInfo;
  close(): Promise<void>;
}

/** The engine crashed or lost its GPU, and must be loaded again. */
export class EngineLost extends Error {
  override name = 'EngineLost';
}

/** A model inside the page. It takes one request at a time, and is loaded again if it is lost. */
class Resident implements Connection {
  readonly concurrency = 1;
  readonly #closing = new AbortController();
  #engine?: Engine;
  #queue: Promise<unknown> = Promise.resolve();
  #reloads = 0;

  constructor(
    engine: Engine,
    private readonly facts: ModelInfo,
    private readonly load: (signal: AbortSignal) => Promise<Engine>,
  ) {
    this.#engine = engine;
  }

  info(): ModelInfo {
    if (this.#reloads === 0) return this.facts;
    return {
      ...this.facts,
      notes: [...(this.facts.notes ?? []), 'The model crashed, and was loaded again.'],
    };
  }

  reply(request: ModelRequest): Promise<Reply> {
    const signal = AbortSignal.any([request.signal, this.#closing.signal]);
    const turn = this.#queue.then(() => this.#answer({ ...request, signal }));
    this.#queue = turn.catch(() => undefined);
    return abortable(turn, signal);
  }

  async close(): Promise<void> {
    this.#closing.abort(new ModelError('The model was unloaded.', { fatal: true }));
    await this.#engine?.close();
  }

  async #answer(request: ModelRequest, isRetry = false): Promise<Reply> {
    request.signal.throwIfAborted();
    if (request.messages.some(({ images }) => images?.length)) {
      throw new ModelError('This task shows pictures, and a model in the page cannot see them.');
    }
    const engine = (this.#engine ??= await this.load(request.signal));
    try {
      const reply = await engine.reply(request);
      refuseFullContext(reply, request, this.facts.context);
      return reply;
    } catch (error) {
      if (error instanceof EngineLost) return this.#recover(request, error, isRetry);
      if (error instanceof ContextLimitError || error instanceof ModelError) throw error;
      const words = messageOf(error);
      throw saysOverflow(words)
        ? new ContextLimitError(words)
        : new ModelError(`The model failed to reply. ${words}`);
    }
  }

  async #recover(request: ModelRequest, loss: EngineLost, isRetry: boolean): Promise<Reply> {
    await this.#engine?.close();
    this.#engine = undefined;
    this.#reloads++;
    if (!isRetry) return this.#answer(request, true);
    throw new ModelError(`The model crashed twice on one request. ${loss.message}`, {
      fatal: true,
      cure: 'It probably ran out of memory. Choose a smaller model or context size, or close other tabs.',
    });
  }
}

/** Loads an engine, and keeps it for as long as the connection is open. */
export async function keepResident(
  load: (signal: AbortSignal) => Promise<Engine>,
  signal: AbortSignal,
): Promise<Connection> {
  const start = performance.now();
  const engine = await load(signal);
  return new Resident(engine, { loadMs: Math.round(performance.now() - start), ...engine.info }, load);
}
