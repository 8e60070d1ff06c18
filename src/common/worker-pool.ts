const IDLE_MS = 30_000;

export interface Running {
  stop(): void;
}

/** Workers that are slow to start. One that has done its work waits a while for more, and one that failed is ended. */
export class WorkerPool<T extends Running> {
  readonly #start: () => Promise<T>;
  readonly #idle = new Map<T, ReturnType<typeof setTimeout>>();

  constructor(start: () => Promise<T>) {
    this.#start = start;
  }

  async use<Result>(work: (running: T) => Promise<Result>): Promise<Result> {
    const [idle] = this.#idle.keys();
    const running = idle ? this.#take(idle) : await this.#start();
    try {
      const result = await work(running);
      this.#idle.set(
        running,
        setTimeout(() => this.#take(running).stop(), IDLE_MS),
      );
      return result;
    } catch (error) {
      running.stop();
      throw error;
    }
  }

  #take(running: T): T {
    clearTimeout(this.#idle.get(running));
    this.#idle.delete(running);
    return running;
  }
}

/** Rejects if the worker fails to load or crashes, which a call into it would never notice. */
export function failureOf(worker: Worker, name: string): Promise<never> {
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(`${name} crashed: ${message ?? 'it did not load'}.`)),
    ),
  );
  failure.catch(() => {});
  return failure;
}
