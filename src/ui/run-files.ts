import { decodeFile } from '../common/decode.ts';
import { InputError } from '../core/errors.ts';
import { MAX_RUN_FILE_BYTES, readRunFile, writeRunFile, type RunFile } from '../store/run-file.ts';
import { newRun, type Run } from '../store/run.ts';
import { readEpisodes, readRun, saveRun } from '../store/runs.ts';

export async function exportRun(run: Run): Promise<void> {
  const lines = writeRunFile(run, await readEpisodes(run.id));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(lines, { type: 'application/x-ndjson' }));
  link.download = `${run.config.model.spec.replace(/[^\w.-]+/g, '-').slice(-60)}-${run.id}.jsonl`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function openRunFile(file: File): Promise<RunFile> {
  if (file.size > MAX_RUN_FILE_BYTES) {
    throw new InputError(
      `${file.name} is larger than ${MAX_RUN_FILE_BYTES / 2 ** 20} MB, the limit for a run file.`,
    );
  }
  return readRunFile(decodeFile(file.name, new Uint8Array(await file.arrayBuffer())));
}

/** Stores a run file, and gives what there is to say about it. It never replaces a stored run. */
export async function importRun(file: File): Promise<string[]> {
  const { run, episodes, warnings } = await openRunFile(file);
  const taken = await readRun(run.id);
  await saveRun(taken ? { ...run, id: newRun(run.config).id } : run, episodes);
  return taken ? [...warnings, `${file.name} was here already, and is now here twice.`] : warnings;
}
