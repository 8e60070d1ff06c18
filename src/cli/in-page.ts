import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readMirror } from '../packs/download-rules.ts';
import type { LocalFile, VerifyOrder } from '../run/launch-order.ts';
import { joinParts } from '../report/verification.ts';
import { episodeLine, inFileOrder, resultLine, writeRunFile, type NamedRunFile } from '../store/run-file.ts';
import type { Verification } from '../store/verification.ts';
import { openHeadless } from './headless.ts';
import { LocalFiles } from './local-files.ts';
import type { PreparePage } from './main.ts';
import { writeParts } from './out-file.ts';
import { exitAtOnce, onStopSignal } from './signals.ts';
import { tell } from './terminal.ts';

/** The page holds all that it is given, so it gets a long run in parts of about this many characters. */
const PART_LENGTH = 2 ** 26;

type Flags = { data?: string[]; offline?: boolean; mirror?: string };

function* partsOf({ episodes }: NamedRunFile): Generator<string[]> {
  let [lines, length]: [string[], number] = [[], 0];
  for (const episode of inFileOrder(episodes)) {
    if (length >= PART_LENGTH) {
      yield lines;
      [lines, length] = [[], 0];
    }
    const line = episodeLine(episode);
    lines.push(line);
    length += line.length;
  }
  yield lines;
}

/** Hands runs to one of the page's functions, one after another, and gives what it makes of each part of each. */
export async function* askPageOf(
  method: 'verify' | 'replayLogs',
  files: NamedRunFile[],
  flags: Flags,
  preparePage?: PreparePage,
): AsyncGenerator<[NamedRunFile, unknown[]]> {
  const local = new LocalFiles(flags.data ?? []);
  const mirror = flags.mirror === undefined ? undefined : readMirror(flags.mirror);
  const data = await local.offerData();
  const mirrors = mirror ? [new URL(mirror)] : [];
  const onlyTo = flags.offline ? mirrors : undefined;
  await preparePage?.();
  const page = await openHeadless(
    { findFile: (pathname) => local.find(pathname), onlyTo, withGpu: false },
    async (event) => {
      if (event.type === 'note') tell(event.text);
    },
  );
  const folder = mkdtempSync(path.join(tmpdir(), 'benchtop-'));
  const clear = (): void => rmSync(folder, { recursive: true });
  const unlisten = onStopSignal(() => {
    clear();
    exitAtOnce();
  });
  try {
    for (const file of files) {
      // The page gets the run as it was read here, whatever the encoding or the format of its file.
      const header = writeRunFile(file.run, []);
      const offer = (name: string, lines: string[]): LocalFile => {
        writeParts(path.join(folder, name), [...header, ...lines]);
        return local.offer(path.join(folder, name), file.name);
      };
      const whole = offer(
        'results.jsonl',
        file.episodes.map(({ result }) => resultLine(result)),
      );
      const answers: unknown[] = [];
      for (const lines of partsOf(file)) {
        const order: VerifyOrder = {
          file: offer('part.jsonl', lines),
          whole,
          data,
          offline: flags.offline,
          mirror,
        };
        answers.push(await page.call(method, order));
      }
      yield [file, answers];
    }
  } finally {
    unlisten();
    clear();
    await page.close();
  }
}

export async function* verifyInPage(
  files: NamedRunFile[],
  flags: Flags,
  preparePage?: PreparePage,
): AsyncGenerator<[NamedRunFile, Verification]> {
  for await (const [file, parts] of askPageOf('verify', files, flags, preparePage))
    yield [file, joinParts(parts as Verification[])];
}
