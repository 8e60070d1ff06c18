import * as z from 'zod/mini';
import { abortable } from '../../core/abortable.ts';
import { HostError, InputError, messageOf } from '../../core/errors.ts';
import { parseJson } from '../../core/json.ts';
import { afterFairly } from '../../lib/fair-timer.ts';
import { IdlePool } from '../../lib/idle-pool.ts';
import { openSandbox, type Sandbox } from '../sandbox/frame.ts';
import { crashes, isStanding, openSandboxWorker, type SandboxWorker } from '../sandbox/worker.ts';
import type { CompiledModule } from './compile.ts';
import type { Order } from './messages.ts';
import { modulePrints } from './prints.ts';

/** How long a module may run before it returns or asks the page for something. Waiting for the page does not count. */
const QUIET_MS = 15_000;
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
const running = new Set<HostedModule>();

type Offered = Record<string, (...args: never[]) => Promise<unknown>>;

/**
 * A user's module, running in a sandbox of its own. Whatever it does wrong is an `InputError` that names its file,
 * the line and the cause, and ends it. Calls must not overlap.
 */
export class HostedModule {
  readonly #life = new AbortController();
  #cancelTimer?: () => void;
  #return?: (value: unknown) => void;
  #isAsking = false;
  readonly #crashesBefore = crashes.underCode;
  /** False until the worker has answered once. Up to then, none of the user's code has run. */
  #hasStarted = false;
  /** Where the module was last seen. */
  #place: string;

  /** Runs the module's top level. `guest` is the worker's code, and `offered` are the functions that it may ask for. */
  static async open(module: CompiledModule, guest: string, offered: Offered = {}): Promise<HostedModule> {
    const worker = await openSandboxWorker(guest, module.name).catch((error: unknown) => {
      throw new HostError(messageOf(error));
    });
    keepers.put(keepers.take() ?? openSandbox({ code: '', title: 'Idle' }).catch(() => undefined));
    const hosted = new HostedModule(module, worker, offered);
    await hosted.call('ready');
    hosted.#hasStarted = true;
    await hosted.call('load', [module.script]);
    return hosted;
  }

  private constructor(
    readonly module: CompiledModule,
    private readonly worker: SandboxWorker,
    private readonly offered: Offered,
  ) {
    this.#place = module.placeOf();
    running.add(this);
    worker.sandbox.port.onmessage = ({ data }) =>
      this.close(new HostError(`The sandbox failed: ${String(data)}`));
    worker.port.onmessage = ({ data }) => this.#hear(data);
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
    this.#cancelTimer?.();
    running.delete(this);
    this.#life.abort(reason);
    this.worker.port.close();
    this.worker.sandbox.close();
  }

  #send(order: Order): void {
    if (this.#life.signal.aborted) return;
    this.worker.port.postMessage(order);
    this.#cancelTimer = afterFairly(QUIET_MS, () => void this.#endSilence());
  }

  async #endSilence(): Promise<void> {
    const seconds = QUIET_MS / 1000;
    if (!this.#hasStarted) return this.close(new HostError(`The sandbox did not start within ${seconds} s.`));
    if (await isStanding(this.worker))
      return this.close(
        this.fault(
          `it was stopped after ${seconds} s. It loops for ever, or waits for something that never comes.`,
        ),
      );
    if (this.#life.signal.aborted) return;
    // The modules that ran beside it are gone too, and nothing says which of them took the memory.
    const fallen = [...running];
    const withCode = crashes.underCode > this.#crashesBefore;
    const shared = `The sandboxes crashed while ${withCode ? "modules and an agent's code" : `${fallen.length} modules`} ran, most likely because one used too much memory. Play one episode at a time to find it.`;
    for (const each of fallen)
      each.close(
        fallen.length > 1 || withCode
          ? new HostError(shared)
          : this.fault('its sandbox crashed, most likely because it used too much memory.'),
      );
    void keepers.take()?.then((sandbox) => sandbox?.close());
  }

  #hear(data: unknown): void {
    const report = reportSchema.safeParse(data).data;
    if (!report || (report.kind === 'ask' && this.#isAsking))
      return this.close(
        this.fault(
          `it gave a value that cannot be read, or one of over ${MAX_JSON_LENGTH.toLocaleString('en')} characters.`,
        ),
      );
    if ('line' in report && report.line) this.#place = `${this.module.name}, line ${report.line}`;
    if (report.kind === 'print') modulePrints.listener(`${this.module.name}: ${report.text}`);
    else if (report.kind === 'throw') this.close(this.fault(report.text));
    else if (report.kind === 'return') this.#return?.(parseJson(report.json ?? ''));
    else if (report.kind === 'ask') void this.#answer(report.method, parseJson(report.json));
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
