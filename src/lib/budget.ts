/** Shares out an amount, such as memory, among pieces of work. They are admitted in the order in which they came. */
export class Budget {
  #taken = 0;
  readonly #waiting: { amount: number; admit(): void }[] = [];

  constructor(readonly total: number) {}

  /**
   * Work that asks for more than the total is done alone. Work that asks for nothing never waits. Work whose signal comes
   * while it waits is not done.
   */
  async spend<T>(asked: number, work: () => Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
    const amount = Math.min(asked, this.total);
    if (amount > 0 && !(await this.#take(amount, signal))) return undefined;
    try {
      return await work();
    } finally {
      this.#taken -= amount;
      this.#admit();
    }
  }

  /** Gives false if the signal came first. */
  #take(amount: number, signal?: AbortSignal): Promise<boolean> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(false);
      const leave = (): void => {
        this.#waiting.splice(this.#waiting.indexOf(place), 1);
        resolve(false);
        this.#admit();
      };
      const place = {
        amount,
        admit(): void {
          signal?.removeEventListener('abort', leave);
          resolve(true);
        },
      };
      signal?.addEventListener('abort', leave);
      this.#waiting.push(place);
      this.#admit();
    });
  }

  #admit(): void {
    for (let next; (next = this.#waiting[0]) && this.#taken + next.amount <= this.total;) {
      this.#waiting.shift();
      this.#taken += next.amount;
      next.admit();
    }
  }
}
