import { proxy } from 'comlink';
import { abortable } from '../core/abortable.ts';
import type { Action, Harm, Turn, World, WorldContext } from '../core/world.ts';
import { afterFairly } from '../lib/fair-timer.ts';
import { returnWorker, takeWorker, type WorldWorker } from './worker-pool.ts';
import type { WorldOrder } from './world-server.ts';

/**
 * If a world does not answer for this long, it is taken to have hung. Time under `context.limit` or waiting for a
 * service does not count.
 */
const SILENCE_MS = 120_000;

type Operation<T> = (server: WorldWorker['server']) => Promise<T>;

class Overrun extends Error {}

/**
 * A world that runs in a worker. When work under `context.limit` takes too long, the worker is terminated. A new
 * worker then replays the earlier actions and the current one, and skips only that work.
 */
export class WorkerWorld implements World {
  /** Present once `close` is called. It resolves when the worker is free or has ended. */
  closed?: Promise<unknown>;
  #worker?: WorldWorker;
  #cancelTimer?: () => void;
  /** False while the worker is busy, and after it has failed. */
  #reusable = false;
  readonly #played: Operation<unknown>[] = [];
  /**
   * What a replay needs, in the order that the world asked: the services' answers, and whether each piece of work
   * under `context.limit` may run.
   */
  readonly #answers: Promise<unknown>[] = [];
  readonly #allowed: boolean[] = [];

  constructor(
    private readonly order: WorldOrder,
    private readonly service: WorldContext['service'],
  ) {}

  start(): Promise<Turn> {
    return this.#play((server) => server.start());
  }

  act(action: Action): Promise<Turn> {
    return this.#play((server) => server.act(action));
  }

  stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#play((server) => server.stop(status));
  }

  harms(): Promise<Harm[]> {
    return this.#play((server) => server.harms());
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    if (!worker) return;
    if (!this.#reusable) return worker.end(new Error('The world was closed.'));
    const closing = this.#watch(worker, (server) => server.close()).then(() => returnWorker(worker));
    this.closed = closing.catch(() => undefined);
    await closing;
  }

  async #play<T>(operation: Operation<T>): Promise<T> {
    this.#reusable = false;
    try {
      const answer = await this.#watch(this.#worker ?? (await this.#reopen()), operation);
      this.#played.push(operation);
      this.#reusable = true;
      return answer;
    } catch (error) {
      if (!(error instanceof Overrun)) throw error;
      this.#allowed[this.#allowed.length - 1] = false;
      this.#worker = undefined;
      return this.#play(operation);
    }
  }

  async #reopen(): Promise<WorldWorker> {
    const worker = (this.#worker = takeWorker());
    worker.onLimit = (ms) => {
      if (worker.life.aborted) return;
      if (ms === null) return this.#expectLife(worker);
      this.#allowed.push(true);
      this.#endAfter(worker, ms, new Overrun());
    };
    await this.#watch(worker, (server) =>
      server.open(this.order, this.#allowed, proxy(this.#serviceFor(worker))),
    );
    for (const operation of this.#played) await this.#watch(worker, operation);
    return worker;
  }

  #serviceFor(worker: WorldWorker): WorldContext['service'] {
    let asked = 0;
    return async (name, request) => {
      this.#cancelTimer?.();
      try {
        return await (this.#answers[asked++] ??= this.service(name, request));
      } finally {
        this.#expectLife(worker);
      }
    };
  }

  async #watch<T>(worker: WorldWorker, operation: Operation<T>): Promise<T> {
    this.#expectLife(worker);
    try {
      return await abortable(operation(worker.server), worker.life);
    } finally {
      this.#cancelTimer?.();
    }
  }

  #expectLife(worker: WorldWorker): void {
    this.#endAfter(worker, SILENCE_MS, new Error(`The world did not answer for ${SILENCE_MS / 1000} s.`));
  }

  #endAfter(worker: WorldWorker, ms: number, reason: Error): void {
    this.#cancelTimer?.();
    if (!worker.life.aborted) this.#cancelTimer = afterFairly(ms, () => worker.end(reason));
  }
}
