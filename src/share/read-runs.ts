import { decodeFile, type DecodedFile } from '../lib/decode.ts';
import { MAX_RUN_FILE_BYTES, tooLargeForPage } from '../lib/limits.ts';
import { InputError } from '../core/errors.ts';
import type { PackSource } from '../core/pack.ts';
import { readRunFile, type NamedRunFile } from '../store/run-file.ts';
import { isTauResults, isUpstreamLine } from './upstream/entry.ts';
import type { ImportedRun } from './upstream/import.ts';

/** A file that was chosen, or that lay in a chosen folder. Its name holds as much of its path as is known. */
export interface Offered {
  name: string;
  /** True if the file was found in a folder. Such a file is ignored if it holds no run. */
  incidental: boolean;
  read(): Promise<DecodedFile>;
  /** Gives its run without reading it whole, if it is a run file that can be read so. */
  open?(): NamedRunFile | undefined;
}

const FIRST_LINE = /\S.*/;

/** Reads run files, AgentBench's logs and τ-bench's results, telling them apart by content. */
export async function readRuns(offered: Offered[], readOfficial: PackSource['read']): Promise<ImportedRun[]> {
  const runs: ImportedRun[] = [];
  const [logs, traces]: [DecodedFile[], DecodedFile[]] = [[], []];
  for (const { name, incidental, read, open } of offered) {
    const isTrace = /[\\/]trace\.json$/.test(name);
    const mayBeRun = !incidental || isTrace || /\.(?:jsonl|ndjson)$/i.test(name);
    if (!mayBeRun && !/\.json$/i.test(name)) continue;
    const opened = mayBeRun && open?.();
    if (opened) {
      runs.push(opened);
      continue;
    }
    // Most of a folder's JSON is data, which may be too large to read.
    const file = await (mayBeRun ? read() : read().catch(() => undefined));
    if (file && isTauResults(file.text)) {
      const run = await (await import('./upstream/tau.ts')).importTau(file);
      runs.push({ ...run, warnings: [...(file.notes ?? []), ...run.warnings] });
      continue;
    }
    if (!file || !mayBeRun) continue;
    const first = FIRST_LINE.exec(file.text)?.[0] ?? '';
    if (isTrace) traces.push(file);
    else if (isUpstreamLine(first)) logs.push(file);
    else if (!incidental || first.includes('benchtop-run')) {
      const run = readRunFile(file);
      runs.push({ name, ...run, warnings: [...(file.notes ?? []), ...run.warnings] });
    }
  }
  if (logs.length > 0) {
    const { importUpstream } = await import('./upstream/import.ts');
    const imported = await importUpstream(logs, traces, readOfficial);
    imported[0]?.warnings.unshift(...[...logs, ...traces].flatMap(({ notes = [] }) => notes));
    runs.push(...imported);
  }
  if (runs.length === 0)
    throw new InputError(
      "None of these files is a run file or an AgentBench log, or holds τ-bench's results.",
    );
  return runs;
}

export async function readRunText(file: File, name = file.name): Promise<DecodedFile> {
  if (file.size > MAX_RUN_FILE_BYTES) throw new InputError(tooLargeForPage(name));
  return decodeFile(name, new Uint8Array(await file.arrayBuffer()));
}
