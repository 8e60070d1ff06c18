import { abortable } from '../../core/abortable.ts';
import {
  TIMED_OUT,
  type ExecOptions,
  type ExecResult,
  type FileEntry,
  type Shell,
  type Typed,
} from './shell.ts';
import { withinFairly } from '../../lib/fair-timer.ts';

/** A worker, and the shell that is starting in it. */
export interface Host {
  worker: Worker;
  starting: Promise<Shell>;
}

/**
 * An engine stops its own commands when their time is up. If it is this much later than that, it is stuck in code
 * that it cannot interrupt.
 */
const patienceMs = (seconds: number): number => (2 * seconds + 5) * 1000;

/** Drives a shell in a worker, and terminates the worker if it gets stuck. */
export class WorkerShell implements Shell {
  readonly #host: Host;
  readonly #life = new AbortController();
  #unfinished = 0;

  constructor(host: Host) {
    this.#host = host;
    host.worker.addEventListener('error', ({ message }) =>
      this.terminate(`The shell's worker crashed: ${message ?? 'it did not load'}.`),
    );
  }

  /** False once the worker has ended or a call has failed, and while a call is in flight. */
  get reusable(): boolean {
    return this.#unfinished === 0 && !this.#life.signal.aborted;
  }

  reset(): Promise<Record<string, string>> {
    return this.#call((shell) => shell.reset());
  }

  async exec(argv: string[], options: ExecOptions): Promise<ExecResult> {
    const running = this.#call((shell) => shell.exec(argv, options));
    return (await this.#watch(running, options.seconds)) ?? { output: '', exitCode: TIMED_OUT };
  }

  login(cwd: string): Promise<void> {
    return this.#call((shell) => shell.login(cwd));
  }

  async type(command: string, seconds: number): Promise<Typed> {
    const running = this.#call((shell) => shell.type(command, seconds));
    return (await this.#watch(running, seconds)) ?? { output: '', binary: false, ending: 'crash' };
  }

  files(): Promise<FileEntry[]> {
    return this.#call((shell) => shell.files());
  }

  async takeGaps(): Promise<string[]> {
    return this.#life.signal.aborted ? [] : this.#call((shell) => shell.takeGaps());
  }

  async halt(): Promise<void> {
    // The next borrower's `reset` may overlap this, so it does not count as a call in flight.
    await (await this.#host.starting).halt();
  }

  terminate(reason = 'The shell was ended.'): void {
    this.#host.worker.terminate();
    this.#life.abort(new Error(reason));
  }

  async #call<T>(request: (shell: Shell) => Promise<T>): Promise<T> {
    this.#unfinished++;
    const result = await abortable(this.#host.starting.then(request), this.#life.signal);
    this.#unfinished--;
    return result;
  }

  async #watch<T>(running: Promise<T>, seconds: number): Promise<T | undefined> {
    const result = await withinFairly(running, patienceMs(seconds));
    if (result === undefined) this.terminate();
    return result;
  }
}
