import * as z from 'zod/mini';
import { abortable } from '../../core/abortable.ts';
import { changesBetween, findExcess, withChanges, type Changes, type Files } from '../files/workspace.ts';
import { declareCrash, SandboxesFell } from '../sandbox/crash.ts';
import type { Sandbox } from '../sandbox/frame.ts';
import { isStanding, openSandboxWorker, type SandboxWorker } from '../sandbox/worker.ts';
import { withinFairly } from '../../lib/fair-timer.ts';
import { cut, MAX_OUTPUT_LENGTH, type Moment, type Order } from './messages.ts';

export interface CodeResult {
  status: 'ok' | 'error' | 'timeout' | 'crashed';
  stdout: string;
  /** Ends with the reason, if the code was stopped or its files were refused. */
  stderr: string;
  /** The last expression as text, or empty. */
  value: string;
  changedFiles: Changes;
  /** Whether the interpreter was ended during this call, and its variables lost. The next call starts a new one. */
  restarted: boolean;
}

const START_MS = 120_000;
/** How often a long call checks that its sandbox is still there. */
const WATCH_MS = 1000;

/** The agent's code can reach the worker's port, so every message from it is validated. */
const Report = z.union([
  z.object({
    kind: z.literal('output'),
    stream: z.enum(['stdout', 'stderr']),
    text: z.string().check(z.minLength(1)),
  }),
  z.object({
    kind: z.literal('done'),
    status: z.enum(['ok', 'error', 'crashed']),
    value: z.string(),
    changes: z.map(z.string(), z.nullable(z.instanceof(Uint8Array))),
  }),
]);
type Done = Extract<z.infer<typeof Report>, { kind: 'done' }>;

/** The result of code whose interpreter was ended. */
export function stopped(
  status: CodeResult['status'],
  cause: string,
  { stdout, stderr } = { stdout: '', stderr: '' },
): CodeResult {
  return {
    status,
    stdout: cut(stdout),
    stderr: `${cut(stderr)}${cause} Its variables are gone, and the workspace is as it was before this call.\n`,
    value: '',
    changedFiles: new Map(),
    restarted: true,
  };
}

/** The page's side of one worker in one sandbox. Calls must not overlap. */
export class Interpreter {
  readonly #sandbox: Sandbox;
  readonly #port: MessagePort;
  /** The clock and chance of the orders from now on. */
  moment: Moment = { seed: 0, call: 0 };
  /** What the worker's copy of the workspace holds. */
  #files: Files = new Map();
  #output = { stdout: '', stderr: '' };
  #finish?: (done: Done) => void;

  static async open(worker: string): Promise<Interpreter> {
    return new Interpreter(await openSandboxWorker(worker, 'Code'));
  }

  private constructor({ sandbox, port }: SandboxWorker) {
    this.#sandbox = sandbox;
    this.#port = port;
    sandbox.port.onmessage = ({ data }) => this.#crash(String(data));
    port.onmessage = ({ data }) => this.#hear(data);
  }

  get alive(): boolean {
    return !this.#sandbox.life.aborted;
  }

  /** Whether it went down with all sandboxes, and so lost its variables through no known fault of its own. */
  get hasFallen(): boolean {
    return this.#sandbox.life.reason instanceof SandboxesFell;
  }

  /** Starts the interpreter, or adds wheels and `imports` their modules. A failure here is not the agent's fault, so it throws. */
  async load(assets: Files, imports: string[] = []): Promise<void> {
    const done = await this.#ask({ kind: 'load', assets, imports, ...this.moment }, START_MS);
    if (done?.status === 'ok') return;
    this.close();
    throw new Error(
      `The interpreter did not start${done ? `: ${this.#output.stderr.trim()}` : ` within ${START_MS / 1000} s.`}`,
    );
  }

  async run(code: string, files: Files, timeoutMs: number): Promise<CodeResult> {
    const given = new Map(files);
    const done = await this.#ask(
      { kind: 'run', code, changes: changesBetween(this.#files, given), ...this.moment },
      timeoutMs,
    );
    if (!done) return this.#stop('timeout', `The code was stopped after ${timeoutMs / 1000} s.`);
    if (done.status === 'crashed') return this.#stop('crashed', 'The interpreter crashed.');
    const excess = findExcess(given, done.changes);
    if (excess) return this.#stop('error', excess);
    this.#files = withChanges(given, done.changes);
    const { stdout, stderr } = this.#output;
    return {
      status: done.status,
      stdout: cut(stdout),
      stderr: cut(stderr),
      value: cut(done.value),
      changedFiles: done.changes,
      restarted: false,
    };
  }

  close(): void {
    this.#port.close();
    this.#sandbox.close();
  }

  async #ask(order: Order, ms: number): Promise<Done | undefined> {
    this.#output = { stdout: '', stderr: '' };
    const answer = new Promise<Done>((resolve) => (this.#finish = resolve));
    this.#port.postMessage(order);
    const watch = setInterval(() => void this.#watch(), WATCH_MS);
    try {
      const done = await withinFairly(abortable(answer, this.#sandbox.life), ms);
      if (done) return done;
      await this.#watch();
      this.#sandbox.life.throwIfAborted();
      return undefined;
    } finally {
      clearInterval(watch);
      this.#finish = undefined;
    }
  }

  async #watch(): Promise<void> {
    if (!(await isStanding({ sandbox: this.#sandbox })) && this.alive) declareCrash();
  }

  #hear(data: unknown): void {
    const report = Report.safeParse(data).data;
    if (!report) return this.#crash('The sandbox sent a message that is not a report.');
    if (report.kind === 'done') return this.#finish ? this.#finish(report) : this.close();
    const { stream, text } = report;
    // The worker stops sending at the limit. Anything more comes from code that writes to the port directly.
    if (this.#output[stream].length > MAX_OUTPUT_LENGTH) return this.#crash('The sandbox sent too much.');
    this.#output[stream] += text.slice(0, MAX_OUTPUT_LENGTH + 1);
  }

  #crash(cause: string): void {
    this.#port.close();
    this.#output.stderr += `${cause}\n`;
    if (this.#finish) this.#finish({ kind: 'done', status: 'crashed', value: '', changes: new Map() });
    else this.close();
  }

  #stop(status: CodeResult['status'], cause: string): CodeResult {
    this.close();
    return stopped(status, cause, this.#output);
  }
}
