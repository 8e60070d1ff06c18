import { statSync } from 'node:fs';
import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { withLazyLog, type Episode, type Result } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { MAX_RUN_FILE_BYTES } from '../lib/limits.ts';
import {
  episodeLine,
  inFileOrder,
  readEpisodeLine,
  readRunFile,
  readRunLines,
  writeRunFile,
  type NamedRunFile,
} from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readTextFile } from './disk.ts';
import { bytesAt, jsonLinesIn, NotUtf8Error, type DiskFile, type Span } from './file-lines.ts';
import type { OutFile } from './out-file.ts';

/** Run files of any size. Only the results are held, and a log is read from its line when it is asked for. */

const HEAD_BYTES = 2 ** 16;
const HEADER = /^\s*\{[^\r\n]*"format"\s*:\s*"benchtop-run"/;

/** Left alone, V8's heap grows to several times what it holds. Keeping it small costs some speed, so a short run does without. */
const SMALL_HEAP = '--semi-space-growth-factor=1 --heap-growing-percent=20';
const MANY_EPISODES = 1000;

const spans = new WeakMap<Episode, Span>();
let listed = 0;

export const diskFile = (file: string, name: string): DiskFile => ({
  name,
  path: path.resolve(file),
  inode: statSync(file).ino,
});

export function episodeAt(span: Span, result: Result): Episode {
  const episode = withLazyLog(
    result,
    () => readEpisodeLine({ place: span.file.name, source: bytesAt(span).toString() }).log,
  );
  spans.set(episode, span);
  if (++listed === MANY_EPISODES) setFlagsFromString(SMALL_HEAP);
  return episode;
}

function* firstOf<T>([first]: Iterable<T>): Generator<T> {
  if (first) yield first;
}

/** Gives `undefined` for anything but a run file in UTF-8. */
export function openRunFile(target: string, name = target, onlyHeader = false): NamedRunFile | undefined {
  const entry = statSync(target, { throwIfNoEntry: false });
  if (!entry?.isFile()) return undefined;
  const file = diskFile(target, name);
  if (!HEADER.test(bytesAt({ file, start: 0, end: HEAD_BYTES }).toString())) return undefined;
  try {
    const lines = onlyHeader ? firstOf(jsonLinesIn(file)) : jsonLinesIn(file);
    return { name, ...readRunLines(name, lines, ({ result }, { span }) => episodeAt(span, result)) };
  } catch (error) {
    if (!(error instanceof NotUtf8Error)) throw error;
    if (entry.size <= MAX_RUN_FILE_BYTES) return undefined;
    throw new InputError(`${error.message}: this is not UTF-8, which a run file of this size must be.`);
  }
}

/** A file in another encoding is read whole, because any of its bytes may be the one that shows which. */
export async function readRunOnDisk(file: string, name = file, onlyHeader = false): Promise<NamedRunFile> {
  return (
    openRunFile(file, name, onlyHeader) ?? { name, ...readRunFile({ ...(await readTextFile(file)), name }) }
  );
}

/** Writes a run. An episode that lies in a file already is copied unread, and from then on lies in this one. */
export function writeRunOnDisk(out: OutFile, run: Run, episodes: Episode[]): Episode[] {
  const ordered = inFileOrder(episodes);
  const header = writeRunFile(run, []).join('');
  const lengths: number[] = [];
  function* parts(): Generator<string | Buffer> {
    yield header;
    for (const episode of ordered) {
      const span = spans.get(episode);
      const line = span ? bytesAt(span) : Buffer.from(episodeLine(episode).trimEnd());
      lengths.push(line.length);
      yield* [line, '\n'];
    }
  }
  out.replace(parts());
  const file = diskFile(out.path, out.name);
  let start = Buffer.byteLength(header);
  for (const [index, episode] of ordered.entries()) {
    const [span, end] = [spans.get(episode), start + (lengths[index] as number)];
    if (span) Object.assign(span, { file, start, end });
    start = end + 1;
  }
  return ordered;
}
