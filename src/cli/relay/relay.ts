import { InputError, isNamed, messageOf } from '../../core/errors.ts';
import { count } from '../../lib/words.ts';
import type {
  LaunchEnding,
  LaunchEvent,
  SeatAnswer,
  SeatRequest,
  ServeOrder,
} from '../../run/launch-order.ts';
import type { RunFile } from '../../store/run-file.ts';
import { hasContent } from '../disk.ts';
import type { Lock } from '../file-lock.ts';
import { openHeadless, type HeadlessPage } from '../headless.ts';
import type { PreparePage } from '../main.ts';
import { OutFile } from '../out-file.ts';
import { describeResult } from '../progress.ts';
import type { Launch } from '../run-flags.ts';
import { readRunOnDisk, writeRunOnDisk } from '../run-on-disk.ts';
import { onStopSignal } from '../signals.ts';
import { tell } from '../terminal.ts';

async function readEarlier(out: string): Promise<RunFile | undefined> {
  if (!hasContent(out)) return undefined;
  try {
    return await readRunOnDisk(out);
  } catch (error) {
    throw new InputError(`--out: ${messageOf(error)} It is left as it is. Give another --out.`);
  }
}

/** Passes other programs' requests to the page, and appends the episodes that they play to the run file. */
export class Relay {
  /** Resolves once programs can play, and rejects if they never will. */
  readonly ready: Promise<HeadlessPage>;
  readonly #file: OutFile;
  readonly #stopper = new AbortController();
  #open!: (page: HeadlessPage) => void;
  #giveUp!: (reason: unknown) => void;
  #page?: HeadlessPage;
  #lock?: Lock;
  /** The file's run, which is held only until the page has accepted it. */
  #earlier?: RunFile;
  #written?: { episodes: number; errors: number };

  constructor(private readonly launch: Launch<ServeOrder>) {
    this.#file = new OutFile(launch.out);
    this.ready = new Promise((resolve, reject) => ([this.#open, this.#giveUp] = [resolve, reject]));
    this.ready.catch(() => undefined);
  }

  async ask(request: SeatRequest): Promise<SeatAnswer> {
    const page = await this.ready;
    if (this.#stopper.signal.aborted) return { refused: 'stopping', why: 'Benchtop is stopping.' };
    return (await page.call('ask', request)) as SeatAnswer;
  }

  /** The page then ends its unfinished episodes, and they are written too. */
  readonly stop = (): void => {
    this.#stopper.abort();
    this.#page?.call('stop').catch(() => undefined);
    this.#lock?.announceEnd();
  };

  /** Serves until `stop` is called or a signal comes, and gives the exit status. */
  async serve(preparePage?: PreparePage): Promise<number> {
    let unlisten: (() => void) | undefined;
    try {
      this.#lock = await this.#file.lock(this.#stopper.signal);
      await preparePage?.();
      unlisten = onStopSignal(this.stop);
      await this.#serveInPage();
    } catch (error) {
      this.#giveUp(error);
      if (!isNamed(error, 'AbortError'))
        throw this.#written ? new Error(`${messageOf(error)}\nTo go on, run the same command again.`) : error;
    } finally {
      this.#lock?.release();
      this.#giveUp(new Error('Benchtop was stopped.'));
      unlisten?.();
    }
    if (!this.#written) return 0;
    tell(`Stopped. ${count(this.#written.episodes, 'episode')} written to ${this.launch.out}.`);
    return this.#written.errors > 0 ? 1 : 0;
  }

  async #serveInPage(): Promise<void> {
    const { order, out, needs } = this.launch;
    const { signal } = this.#stopper;
    this.#earlier = await readEarlier(out);
    signal.throwIfAborted();
    const page = (this.#page = await openHeadless({ ...needs, manyCalls: true }, (event) =>
      this.#hear(event),
    ));
    try {
      signal.throwIfAborted();
      const earlier = this.#earlier && {
        name: out,
        run: this.#earlier.run,
        results: this.#earlier.episodes.map(({ result }) => result),
      };
      const { problem } = (await page.call('serve', { ...order, earlier })) as LaunchEnding;
      if (problem) throw new InputError(problem);
    } finally {
      await page.close();
    }
  }

  async #hear(event: LaunchEvent): Promise<void> {
    if (event.type === 'note') tell(event.text);
    if (event.type === 'serving' && this.#page) {
      const { episodes = [], warnings = [] } = this.#earlier ?? {};
      this.#earlier = undefined;
      warnings.forEach(tell);
      // Writing the file anew gives it today's header, and drops a last line that was cut off.
      writeRunOnDisk(this.#file, event.run, episodes);
      if (episodes.length > 0) {
        tell(
          `Going on with ${this.launch.out}, which has ${count(episodes.length, 'episode')}. Still to play: ${event.unplayed} of ${event.run.planned}.`,
        );
      }
      this.#written = { episodes: 0, errors: 0 };
      this.#open(this.#page);
    }
    if (event.type === 'episode' && this.#written) {
      this.#file.append(event.line);
      if (event.result.status === 'error') this.#written.errors++;
      tell(`[${++this.#written.episodes}] ${describeResult(event.result)}`);
    }
  }
}
