import { fileStem } from '../share/export/export.ts';
import { joinForks } from '../share/forks.ts';
import { redactEpisode, redactRun } from '../share/redact.ts';
import { forksOf } from '../store/forks.ts';
import { writeRunFile, type RunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readEpisodes } from '../store/runs.ts';
import { download } from './share/download.ts';

async function toShare(run: Run): Promise<Omit<RunFile, 'warnings'>> {
  return { run: redactRun(run), episodes: (await readEpisodes(run.id)).map(redactEpisode) };
}

/** Saves a run's file, which holds its forks too. */
export async function exportRun(run: Run): Promise<void> {
  const [own, forks] = await Promise.all([toShare(run), forksOf(run.id)]);
  const parts = writeRunFile(joinForks(own.run, await Promise.all(forks.map(toShare))), own.episodes);
  download({ name: `${fileStem(run)}.jsonl`, type: 'application/x-ndjson', parts });
}
