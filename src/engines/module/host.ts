import * as z from 'zod/mini';
import { abortable } from '../../core/abortable.ts';
import { HostError, InputError, messageOf, Overrun } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import { afterFairly } from '../../lib/fair-timer.ts';
import { IdlePool } from '../../lib/idle-pool.ts';
import { declareCrash, sandboxes, SandboxesFell } from '../sandbox/crash.ts';
import { openSandbox, type Sandbox } from '../sandbox/frame.ts';
import { isStanding, openSandboxWorker, type SandboxWorker } from '../sandbox/worker.ts';
import type { CompiledModule } from './compile.ts';
import type { Order } from './messages.ts';
import { modulePrints } from './prints.ts';

/** How long a module may run before it returns or asks the page for something. Waiting for the page does not count. */
const QUIET_MS = 15_000;
/** How many sandboxes may crash under one order, while others run, before the module is given up. */
const MOST_CRASHES = 3;
const MAX_JSON_LENGTH = 20_000_000;

const json = z.string().check(z.maxLength(MAX_JSON_LENGTH));
const text = z.string().check(z.maxLength(5000));
const line = z.optional(z.int());
/** The module can reach the worker's port, so every message from it is validated. */
const reportSchema = z.union([
  z.object({ kind: z.literal('return'), json: z.optional(json) }),
  z.object({ kind: z.literal('throw'), text, line }),
  z.object({ kind: z.literal('ask'), method: z.string(), json, line }),
  z.object({ kind: z.literal('at'), line }),
  z.object({ kind: z.literal('print'), text }),
]);

/** An empty sandbox keeps the browser's process for sandboxes alive, which would otherwise start anew for each episode. */
const keepers = new IdlePool<Promise<Sandbox | undefined>>({
  stop: (keeper) => void keeper.then((sandbox) => sandbox?.close()),
});
/** The modules that have a sandbox now. */
const running = new Set<HostedModule>();

function keepProcessAlive(): void {
  const renew = async (kept?: Sandbox): Promise<Sandbox | undefined> =>
    kept && !kept.life.aborted ? kept : openSandbox({ code: '', title: 'Idle' }).catch(() => undefined);
  keepers.put(Promise.resolve(keepers.take()).then(renew));
}

type Offered = Record<string, (...args: never[]) => Promise<unknown>>;

/**
 * A user's module, running in a sandbox of its own. Whatever it does wrong is an `InputError` that names its file,
 * the line and the cause, and ends it. Calls must not overlap. If all sandboxes crash, it is run again from the start
 * in a new one, and given the same orders.
 */
export class HostedModule {
  readonly #life = new AbortController();
  #cancelTimer?: () => void;
  #return?: (value: unknown) => void;
  #isAsking = false;
  #worker?: SandboxWorker;
  /** Every order so far, and how many of them the present worker has been sent. */
  readonly #orders: Order[] = [];
  #sent = 0;
  /** Whether the last order awaits its report, and how many sandboxes have crashed meanwhile. */
  #isBusy = false;
  #crashes = 0;
  /** Lets other work into the sandboxes again. */
  #release?: () => void;
  /** Where the module was last seen. */
  #place: string;

  /** Runs the module's top level. `guest` is the worker's code, and `offered` are the functions that it may ask for. */
  static async open(module: CompiledModule, guest: string, offered: Offered = {}): Promise<HostedModule> {
    const hosted = new HostedModule(module, guest, offered);
    await hosted.call('ready');
    await hosted.call('load', [module.script]);
    return hosted;
  }

  private constructor(
    readonly module: CompiledModule,
    private readonly guest: string,
    private readonly offered: Offered,
  ) {
    this.#place = module.placeOf();
  }

  /** `path` leads to the part of the default export that the call runs, which is blamed if no line is known. */
  async call(method: string, args: unknown[] = [], path: PropertyKey[] = []): Promise<unknown> {
    this.#place = this.module.placeOf(path);
    this.#send({ kind: 'call', method, json: JSON.stringify(args) });
    try {
      return await abortable(new Promise((resolve) => (this.#return = resolve)), this.#life.signal);
    } finally {
      this.#cancelTimer?.();
    }
  }

  /** An error at the place where the module was last seen. */
  fault(cause: string): InputError {
    return new InputError(`${this.#place}: ${cause}`);
  }

  close(reason: Error = new HostError('The module was closed.')): void {
    this.#life.abort(reason);
    this.#dropWorker();
  }

  #dropWorker(): void {
    const worker = this.#worker;
    this.#worker = undefined;
    this.#cancelTimer?.();
    this.#release?.();
    running.delete(this);
    worker?.port.close();
    worker?.sandbox.close();
  }

  #send(order: Order): void {
    if (this.#life.signal.aborted) return;
    this.#orders.push(order);
    [this.#isBusy, this.#crashes] = [true, 0];
    if (this.#worker) this.#sendNext(this.#worker);
    else void this.#start();
  }

  #sendNext(worker: SandboxWorker): void {
    worker.port.postMessage(this.#orders[this.#sent++]);
    this.#cancelTimer?.();
    this.#cancelTimer = afterFairly(QUIET_MS, () => void this.#endSilence(worker));
  }

  /** Starts a worker and takes it through the orders. After a crash it does so alone, so that another crash is its own. */
  async #start(): Promise<void> {
    const catchUp = async (): Promise<void> => {
      const worker = await openSandboxWorker(this.guest, this.module.name);
      if (this.#life.signal.aborted) return worker.sandbox.close();
      keepProcessAlive();
      [this.#worker, this.#sent] = [worker, 0];
      running.add(this);
      const { port, life } = worker.sandbox;
      life.addEventListener('abort', () => life.reason instanceof SandboxesFell && this.#recover());
      port.onmessage = ({ data }) => this.close(new HostError(`The sandbox failed: ${String(data)}`));
      worker.port.onmessage = ({ data }) => this.#hear(data);
      this.#sendNext(worker);
      await new Promise<void>((resolve) => (this.#release = resolve));
    };
    try {
      await sandboxes.spend(this.#orders.length > 1 ? sandboxes.total : 1, catchUp, this.#life.signal);
    } catch (error) {
      if (error instanceof SandboxesFell) this.#recover();
      else this.close(new HostError(messageOf(error)));
    }
  }

  /** A module that waits for the page needs no sandbox until its next order. */
  #recover(): void {
    this.#dropWorker();
    if (!this.#isBusy) return;
    if (++this.#crashes < MOST_CRASHES) return void this.#start();
    this.close(
      new HostError(
        `The sandboxes crashed ${MOST_CRASHES} times while several were in use, most likely because some code used too much memory. Play one episode at a time to find it.`,
      ),
    );
  }

  async #endSilence(worker: SandboxWorker): Promise<void> {
    const seconds = QUIET_MS / 1000;
    // Until the worker has answered once, none of the user's code has run.
    if (this.#sent === 1) return this.close(new HostError(`The sandbox did not start within ${seconds} s.`));
    const stands = await isStanding(worker);
    if (worker !== this.#worker) return;
    if (stands)
      return this.close(
        new Overrun(
          `${this.#place}: it was stopped after ${seconds} s. It loops for ever, or waits for something that never comes.`,
        ),
      );
    // With other modules beside it, nothing says which took the memory. This one fell silent first, so it is tried first.
    if (running.size > 1) this.#recover();
    else this.close(this.fault('its sandbox crashed, most likely because it used too much memory.'));
    declareCrash();
  }

  #hear(data: unknown): void {
    const report = reportSchema.safeParse(data).data;
    const isBehind = this.#sent < this.#orders.length;
    if (!report || (report.kind === 'ask' && this.#isAsking))
      return this.close(
        this.fault(
          `it gave a value that cannot be read, or one of over ${MAX_JSON_LENGTH.toLocaleString('en')} characters.`,
        ),
      );
    if ('line' in report && report.line) this.#place = `${this.module.name}, line ${report.line}`;
    if (report.kind === 'print' && !isBehind) modulePrints.listener(`${this.module.name}: ${report.text}`);
    if (report.kind === 'throw') this.close(this.fault(report.text));
    if (report.kind !== 'return' && report.kind !== 'ask') return;
    if (isBehind) return this.#repeat(report.kind === 'ask' ? 'answer' : 'call');
    this.#isBusy = false;
    this.#release?.();
    if (report.kind === 'return') this.#return?.(parseJson(report.json ?? ''));
    else void this.#answer(report.method, parseJson(report.json));
  }

  /** Sends a new worker the next of the earlier orders, which must be of the kind that it waits for. */
  #repeat(kind: Order['kind']): void {
    if (this.#worker && this.#orders[this.#sent]?.kind === kind) return this.#sendNext(this.#worker);
    this.close(
      new HostError(
        `The sandboxes crashed, and ${this.module.name} did something else when it was run again.`,
      ),
    );
  }

  async #answer(method: string, args: unknown): Promise<void> {
    this.#cancelTimer?.();
    this.#isAsking = true;
    let answer: Order;
    try {
      const serve = Object.hasOwn(this.offered, method) ? this.offered[method] : undefined;
      if (!serve || !Array.isArray(args)) throw new InputError(`${method}: the values cannot be read.`);
      answer = { kind: 'answer', json: JSON.stringify(await serve(...(args as never[]))) };
    } catch (error) {
      answer = { kind: 'answer', refusal: messageOf(error) };
    }
    this.#isAsking = false;
    this.#send(answer);
  }
}
