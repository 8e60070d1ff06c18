import { spawn } from 'node:child_process';
import { EventEmitter, once, setMaxListeners } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { abortable } from '../core/abortable.ts';
import { QUIET_FLAGS } from './browser.ts';

const FLAGS = [
  ...QUIET_FLAGS,
  '--headless',
  // A pipe, unlike a port, lets no other program on the machine read the page and its key.
  '--remote-debugging-pipe',
  '--enable-unsafe-webgpu',
  '--no-first-run',
  '--disable-breakpad',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  '--disable-sync',
  '--password-store=basic',
  '--use-mock-keychain',
];
const CLOSING_MS = 10_000;

interface Incoming {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/**
 * A headless browser, spoken to in the DevTools protocol. The automation libraries watch every request that a page
 * makes, which doubles the time of a step on a fast model, and the launcher needs only a handful of commands.
 */
export class DevTools {
  /** Emits the protocol's events by name, with their parameters. */
  readonly events = new EventEmitter();
  readonly #browser;
  readonly #life = new AbortController();
  readonly #exited: Promise<unknown>;
  #sent = 0;
  #hasAnswered = false;

  constructor(executable: string, flags: string[]) {
    // Every command in flight listens to both, and each seat of `benchtop env` may have one.
    setMaxListeners(0, this.events, this.#life.signal);
    // The browser gets its own process group, so that Ctrl-C does not kill it before it has handed over its
    // unfinished episodes.
    this.#browser = spawn(executable, [...FLAGS, ...flags, 'about:blank'], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
    });
    let complaint = '';
    this.#browser.stderr?.on('data', (text: Buffer) => (complaint = `${complaint}${text}`.slice(-400)));
    // A browser that has hung would outlive the launcher.
    const kill = (): void => this.#kill();
    process.on('exit', kill);
    this.#exited = once(this.#browser, 'exit')
      .then(
        // Once the browser runs, it complains of much that does no harm.
        ([code, signal]) => `(${signal ?? `exit status ${code}`}). ${this.#hasAnswered ? '' : complaint}`,
        (error: Error) => `(${error.message}).`,
      )
      .then((how) => this.fail(new Error(`The browser ${executable} has stopped ${how.trim()}`)))
      .finally(() => process.off('exit', kill));
    this.#browser.stdio[3]?.on('error', () => undefined);
    void this.#listen(this.#browser.stdio[4] as Readable).catch(() => undefined);
  }

  /** Rejects all pending commands, and all later ones. */
  fail(reason: unknown): void {
    this.#life.abort(reason);
  }

  async send<T>(method: string, params: object = {}, sessionId?: string): Promise<T> {
    const id = ++this.#sent;
    (this.#browser.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = (await abortable(once(this.events, `${id}`), this.#life.signal)) as [
      Incoming,
    ];
    if (error) throw new Error(`The browser refused ${method}: ${error.message}`);
    return result as T;
  }

  async close(): Promise<void> {
    this.send('Browser.close').catch(() => undefined);
    const timer = setTimeout(() => this.#kill(), CLOSING_MS);
    await this.#exited;
    clearTimeout(timer);
  }

  /** The executable may be a script that starts the browser, so its whole group is killed. */
  #kill(): void {
    try {
      process.kill(-Number(this.#browser.pid), 'SIGKILL');
    } catch {
      // Windows has no groups.
      this.#browser.kill('SIGKILL');
    }
  }

  /** Each message is JSON that ends in a zero byte. */
  async #listen(pipe: Readable): Promise<void> {
    let begun = '';
    for await (const text of pipe.setEncoding('utf8') as AsyncIterable<string>) {
      this.#hasAnswered = true;
      const pieces = text.split('\0');
      pieces[0] = begun + pieces[0];
      begun = pieces.pop() ?? '';
      for (const piece of pieces) {
        const message = JSON.parse(piece) as Incoming;
        this.events.emit(message.method ?? `${message.id}`, message.method ? message.params : message);
      }
    }
  }
}
