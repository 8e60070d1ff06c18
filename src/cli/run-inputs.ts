import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../core/errors.ts';
import { readRuns, type Offered } from '../share/read-runs.ts';
import type { NamedRunFile } from '../store/run-file.ts';
import { indexByHash, isFolder, listFiles, readTextFile } from './disk.ts';
import { openRunFile } from './run-on-disk.ts';

async function offer(target: string): Promise<Offered[]> {
  const incidental = isFolder(target);
  return (incidental ? await listFiles(target) : [target]).map((file) => {
    // AgentBench names a log's model and task only in its path.
    const name = /^(?:runs|error)\.jsonl$/.test(path.basename(file)) ? path.resolve(file) : file;
    return {
      name,
      incidental,
      read: async () => ({ ...(await readTextFile(file)), name }),
      open: () => openRunFile(file, name),
    };
  });
}

/** The runs in some run files, upstream's logs or folders of them. `data` are folders with official files. */
export async function readRunInputs(targets: string[], data: string[] = []): Promise<NamedRunFile[]> {
  const absent = data.find((folder) => !existsSync(folder));
  if (absent) throw new InputError(`--data: there is no folder ${absent}.`);
  let index: Promise<Map<string, string>> | undefined;
  const runs = await readRuns((await Promise.all(targets.map(offer))).flat(), async ({ name, sha256 }) => {
    const file = (await (index ??= indexByHash(data))).get(sha256);
    if (!file) throw new InputError(`No --data folder has ${name}.`);
    return readFile(file);
  });
  return runs.map((run) =>
    run.lacksData
      ? { ...run, warnings: [...run.warnings, 'Name the folder of the official files with --data.'] }
      : run,
  );
}
