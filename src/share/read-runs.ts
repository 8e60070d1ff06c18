import { InputError } from '../core/errors.ts';
import type { PackSource, TextFile } from '../core/pack.ts';
import { readRunFile } from '../store/run-file.ts';
import { isUpstreamLine } from './upstream/entry.ts';
import type { ImportedRun } from './upstream/import.ts';

/** A file that was chosen, or that lay in a chosen folder. Its name holds as much of its path as is known. */
export interface Offered {
  name: string;
  /** Found in a folder, where files that hold no run are passed over. */
  incidental: boolean;
  read(): Promise<TextFile>;
}

const FIRST_LINE = /\S.*/;

/** Reads run files and AgentBench's logs, telling them apart by content. */
export async function readRuns(offered: Offered[], readOfficial: PackSource['read']): Promise<ImportedRun[]> {
  const runs: ImportedRun[] = [];
  const [logs, traces]: [TextFile[], TextFile[]] = [[], []];
  for (const { name, incidental, read } of offered) {
    const isTrace = /[\\/]trace\.json$/.test(name);
    if (incidental && !isTrace && !/\.(?:jsonl|ndjson)$/i.test(name)) continue;
    const file = await read();
    const first = FIRST_LINE.exec(file.text)?.[0] ?? '';
    if (isTrace) traces.push(file);
    else if (isUpstreamLine(first)) logs.push(file);
    else if (!incidental || first.includes('benchtop-run')) runs.push({ name, ...readRunFile(file) });
  }
  if (logs.length > 0) {
    const { importUpstream } = await import('./upstream/import.ts');
    runs.push(...(await importUpstream(logs, traces, readOfficial)));
  }
  if (runs.length === 0) throw new InputError('None of these files is a run file or an AgentBench log.');
  return runs;
}
