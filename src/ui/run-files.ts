import { decodeFile } from '../common/decode.ts';
import { MAX_RUN_FILE_BYTES } from '../common/limits.ts';
import { InputError } from '../core/errors.ts';
import type { TextFile } from '../core/pack.ts';
import { fileStem } from '../share/export/export.ts';
import { redactEpisode, redactRun } from '../share/redact.ts';
import { readRunFile, writeRunFile, type RunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readEpisodes } from '../store/runs.ts';
import { download } from './share/download.ts';

export async function exportRun(run: Run): Promise<void> {
  const parts = writeRunFile(redactRun(run), (await readEpisodes(run.id)).map(redactEpisode));
  download({ name: `${fileStem(run)}.jsonl`, type: 'application/x-ndjson', parts });
}

export async function readRunText(file: File, name = file.name): Promise<TextFile> {
  if (file.size > MAX_RUN_FILE_BYTES)
    throw new InputError(
      `${name} is larger than ${MAX_RUN_FILE_BYTES / 2 ** 20} MB, the limit for a run file.`,
    );
  return decodeFile(name, new Uint8Array(await file.arrayBuffer()));
}

export async function openRunFile(file: File): Promise<RunFile> {
  return readRunFile(await readRunText(file));
}
