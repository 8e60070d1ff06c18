import type { PackSource } from '../../core/pack.ts';
import type { Files } from '../files/workspace.ts';
import { sandboxes, SandboxesFell } from '../sandbox/crash.ts';
import { Installer } from './installer.ts';
import { Interpreter, stopped, type CodeResult } from './interpreter.ts';
import { DECODER_ASSET, type Moment } from './messages.ts';

export type { CodeResult };
export type Language = 'python' | 'javascript';

export const DEFAULT_TIMEOUT_MS = 30_000;

export interface CodeOrder {
  language: Language;
  code: string;
  /** The authoritative copy of the workspace. The caller applies the result's changes to it. */
  files: Files;
  /** The time limit for the code. Starting the interpreter and loading packages do not count towards it. */
  timeoutMs?: number;
  /** Decides the clock and the chance that the code sees. */
  moment?: Moment;
}

/** `missing` names the packages that the call had to do without. */
type CallResult = CodeResult & { missing?: string[] };

export interface CodeOptions {
  /** Gives the verified bytes of Python's wheels. Without it, Python has only its standard library. */
  packages?: PackSource['read'];
}

async function javascriptAssets(): Promise<Files> {
  const { default: script } = await import('./javascript-decoder.ts?script');
  return new Map([[DECODER_ASSET, new TextEncoder().encode(script)]]);
}

/**
 * Runs one episode's code in a sandbox that reaches neither the page's storage nor the network. Each language starts
 * on first use and keeps its variables. Whatever the code does, `run` returns a result. It throws only if the
 * interpreter cannot start.
 */
export class CodeRunner {
  readonly #installer?: Installer;
  readonly #interpreters = new Map<Language, Interpreter>();
  /** The calls that made each interpreter's variables. */
  readonly #history: Record<Language, CodeOrder[]> = { python: [], javascript: [] };
  #pyodide?: string;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor({ packages }: CodeOptions = {}) {
    this.#installer = packages && new Installer(packages);
  }

  /** What to record beside a result: Pyodide's version, and whether each package that code named was there. */
  get versions(): Record<string, string> {
    const packages = new Map(this.#installer?.versions);
    for (const name of this.missed.keys())
      packages.set(
        name,
        packages.has(name)
          ? `${packages.get(name)}, but was missing at first`
          : 'missing, as it could not be downloaded',
      );
    return {
      ...(this.#pyodide && { pyodide: this.#pyodide }),
      ...Object.fromEntries([...packages].map(([name, state]) => [`Python package ${name}`, state])),
    };
  }

  /** The packages that code named and had to do without, each with the cause. */
  get missed(): ReadonlyMap<string, string> {
    return this.#installer?.missed ?? new Map();
  }

  run(given: CodeOrder): Promise<CallResult> {
    const result = this.#queue.then(async () => {
      const order = { ...given, files: new Map(given.files) };
      const made = await this.#runThroughCrash(order);
      if (made.restarted) this.#history[order.language] = [];
      else this.#history[order.language].push(order);
      return made;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Stops all code. A call in flight rejects. */
  close(): void {
    this.#closed = true;
    for (const interpreter of this.#interpreters.values()) interpreter.close();
  }

  #checkOpen(): void {
    if (!this.#closed) return;
    this.close();
    throw new Error('The code runner was closed.');
  }

  /** Code that fills the memory takes every sandbox down. So a call that was hit runs again alone, and is blamed only then. */
  async #runThroughCrash(order: CodeOrder): Promise<CallResult> {
    for (const room of [1, sandboxes.total]) {
      try {
        return (await sandboxes.spend(room, () => this.#attempt(order))) as CallResult;
      } catch (error) {
        if (!(error instanceof SandboxesFell)) throw error;
      }
    }
    return stopped('crashed', 'The code used too much memory, and was stopped.');
  }

  async #attempt(order: CodeOrder): Promise<CallResult> {
    this.#checkOpen();
    const { language } = order;
    const running = this.#interpreters.get(language);
    if (running?.alive) return this.#execute(running, order);
    if (!running?.hasFallen) this.#history[language] = [];
    const interpreter = await this.#start(language, (this.#history[language][0] ?? order).moment);
    for (const earlier of this.#history[language]) {
      if ((await this.#execute(interpreter, earlier)).restarted)
        throw new Error("The sandboxes crashed, and the code's variables could not be made again.");
    }
    return this.#execute(interpreter, order);
  }

  async #execute(
    interpreter: Interpreter,
    { language, code, files, timeoutMs = DEFAULT_TIMEOUT_MS, moment }: CodeOrder,
  ): Promise<CallResult> {
    if (moment) interpreter.moment = moment;
    const missing = language === 'python' && (await this.#installer?.provide(interpreter, code, files));
    return { ...(await interpreter.run(code, files, timeoutMs)), ...(missing && { missing }) };
  }

  async #start(language: Language, moment?: Moment): Promise<Interpreter> {
    const python = language === 'python' ? await import('./python-assets.ts') : undefined;
    const assets = (await python?.fetchRuntime()) ?? (await javascriptAssets());
    const interpreter = await Interpreter.open(
      python?.worker ?? (await import('./javascript.ts?module')).default,
    );
    this.#interpreters.set(language, interpreter);
    this.#checkOpen();
    if (moment) interpreter.moment = moment;
    await interpreter.load(assets);
    if (python) this.#pyodide = python.version;
    return interpreter;
  }
}
