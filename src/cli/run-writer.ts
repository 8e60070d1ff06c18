import type { LaunchEvent } from '../run/launch-order.ts';
import { readRunFile, writeRunFile, type RunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readTextFile } from './disk.ts';
import { OutFile } from './out-file.ts';
import { describeResult } from './progress.ts';
import { tell } from './terminal.ts';

/** Writes a run to its file as the page plays it, and tells of its progress. */
export class RunWriter {
  readonly #file: OutFile;
  #progress?: { done: number; planned: number };

  constructor(readonly out: string) {
    this.#file = new OutFile(out);
  }

  get hasBegun(): boolean {
    return this.#progress !== undefined;
  }

  take(event: LaunchEvent): void {
    if (event.type === 'note') return tell(event.text);
    if (event.type === 'started') {
      this.#progress = { done: event.done, planned: event.planned };
      return this.#file.replace(event.lines);
    }
    if (event.type !== 'episode') return;
    this.#file.append(event.line);
    if (this.#progress && event.result.status !== 'cancelled')
      tell(`[${++this.#progress.done}/${this.#progress.planned}] ${describeResult(event.result)}`);
  }

  /** Episodes were appended as they ended. This writes the file again with each once, in order, under the final header. */
  async finish(run?: Run): Promise<RunFile> {
    const written = readRunFile(await readTextFile(this.out));
    const finished = { ...written, run: run ?? written.run };
    this.#file.replace(writeRunFile(finished.run, finished.episodes));
    return finished;
  }
}
