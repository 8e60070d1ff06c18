import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readMirror } from '../packs/download-rules.ts';
import type { VerifyOrder } from '../run/launch-order.ts';
import { writeRunFile, type NamedRunFile } from '../store/run-file.ts';
import { openHeadless } from './headless.ts';
import { LocalFiles } from './local-files.ts';
import type { PreparePage } from './main.ts';
import { tell } from './terminal.ts';

/** Hands runs to one of the page's functions, one after another, and gives what it makes of each. */
export async function* askPageOf(
  method: 'verify' | 'replayLogs',
  files: NamedRunFile[],
  flags: { data?: string[]; offline?: boolean; mirror?: string },
  preparePage?: PreparePage,
): AsyncGenerator<[NamedRunFile, unknown]> {
  const local = new LocalFiles(flags.data ?? []);
  const mirror = flags.mirror === undefined ? undefined : readMirror(flags.mirror);
  const data = await local.offerData();
  await preparePage?.();
  const page = await openHeadless(
    { findFile: (pathname) => local.find(pathname), withGpu: false },
    async (event) => {
      if (event.type === 'note') tell(event.text);
    },
  );
  const folder = await mkdtemp(path.join(tmpdir(), 'benchtop-'));
  try {
    for (const file of files) {
      // The page gets the run as it was read here, whatever the encoding or the format of its file.
      const copy = path.join(folder, 'run.jsonl');
      await writeFile(copy, writeRunFile(file.run, file.episodes));
      const order: VerifyOrder = { file: local.offer(copy, file.name), data, offline: flags.offline, mirror };
      yield [file, await page.call(method, order)];
    }
  } finally {
    await Promise.all([page.close(), rm(folder, { recursive: true })]);
  }
}
