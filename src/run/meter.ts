import type { Usage } from '../core/message.ts';
import { ModelError, type Model } from '../core/model.ts';
import type { RunConfig } from '../store/run.ts';
import { addTokens, tokensOf, type Tokens } from './spending.ts';
import { Throttle } from './throttle.ts';

/** Stands between a run and its models: paces the requests, and counts their tokens. */
export class Meter {
  spent: Tokens = { input: 0, output: 0 };
  /** A failure that no other task can escape. */
  fatal?: ModelError;
  readonly throttle: Throttle;
  readonly #cap: number;

  constructor({ concurrency, tokenCap = Infinity }: RunConfig) {
    this.throttle = new Throttle(concurrency);
    this.#cap = tokenCap;
  }

  get atCap(): boolean {
    return this.spent.input + this.spent.output >= this.#cap;
  }

  add(usage: Usage | undefined): void {
    this.spent = addTokens(this.spent, usage);
  }

  around(model: Model): Model {
    return {
      reply: (request) =>
        this.throttle.run(async () => {
          request.signal.throwIfAborted();
          try {
            const reply = await model.reply(request);
            this.add(tokensOf(request, reply));
            return reply;
          } catch (error) {
            if (error instanceof ModelError && error.fatal) this.fatal ??= error;
            throw error;
          }
        }),
    };
  }
}
