import path from 'node:path';
import type { LaunchEvent, LocalFile } from '../run/launch-order.ts';
import { linesToResume } from '../run/lines-to-resume.ts';
import { withoutRepeats, type NamedRunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { hasContent } from './disk.ts';
import type { LocalFiles } from './local-files.ts';
import type { OutFile } from './out-file.ts';
import { describeResult } from './progress.ts';
import { diskFile, episodeAt, readRunOnDisk, writeRunOnDisk } from './run-on-disk.ts';
import { tell } from './terminal.ts';

/** Writes a run to its file as the page plays it, and tells of its progress. Lock the file first. */
export class RunWriter {
  /** The run as it stands in the file. What an earlier command wrote counts only if this one goes on with it. */
  written?: NamedRunFile;
  readonly #name: string;
  #progress?: { done: number; planned: number };

  constructor(private readonly out: OutFile) {
    this.#name = path.basename(out.name);
  }

  get hasBegun(): boolean {
    return this.#progress !== undefined;
  }

  /** Goes on with the run in the file, if there is one, and offers the page what it needs of that. */
  async resume(local: LocalFiles): Promise<LocalFile | undefined> {
    if (!hasContent(this.out.path)) return undefined;
    this.written = await readRunOnDisk(this.out.path, this.#name);
    this.written.warnings.forEach(tell);
    return local.offer(this.out.writeBeside(linesToResume(this.written)), this.#name);
  }

  take(event: LaunchEvent): void {
    if (event.type === 'note') return tell(event.text);
    if (event.type === 'started') {
      this.#rewrite(event.run);
      this.#progress = { done: event.done, planned: event.run.planned ?? 0 };
    }
    if (event.type !== 'episode' || !this.#progress) return;
    const { line, result } = event;
    const start = this.out.append(line);
    const file = diskFile(this.out.path, this.#name);
    this.written?.episodes.push(episodeAt({ file, start, end: start + Buffer.byteLength(line) - 1 }, result));
    if (result.status !== 'cancelled')
      tell(`[${++this.#progress.done}/${this.#progress.planned}] ${describeResult(result)}`);
  }

  /** Episodes were appended as they ended. This writes the file again with each once, in order, under the final header. */
  finish(run?: Run): NamedRunFile {
    return this.#rewrite(run ?? (this.written as NamedRunFile).run);
  }

  #rewrite(run: Run): NamedRunFile {
    const episodes = writeRunOnDisk(this.out, run, withoutRepeats(this.written?.episodes ?? []));
    return (this.written = { name: this.#name, run, episodes, warnings: [] });
  }
}
