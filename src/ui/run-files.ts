import { compareResults } from '../core/episode.ts';
import { fileStem } from '../share/export/export.ts';
import { joinForks } from '../share/forks.ts';
import { redactEpisode, redactRun } from '../share/redact.ts';
import { forksOf } from '../store/forks.ts';
import { episodeLine, writeRunFile, type RunFile } from '../store/run-file.ts';
import type { Run } from '../store/run.ts';
import { readEpisodes, readResults, scanLogs } from '../store/runs.ts';
import { download } from './share/download.ts';

/** The browser keeps a blob outside the page's memory, so a run of any length can be saved. */
const LINES_IN_A_BLOB = 200;

async function toShare(run: Run): Promise<Omit<RunFile, 'warnings'>> {
  return { run: redactRun(run), episodes: (await readEpisodes(run.id)).map(redactEpisode) };
}

/** Saves a run's file, which holds its forks too. */
export async function exportRun(run: Run): Promise<void> {
  const forks = await Promise.all((await forksOf(run.id)).map(toShare));
  const parts: BlobPart[] = writeRunFile(joinForks(redactRun(run), forks), []);
  const results = (await readResults(run.id)).sort(compareResults);
  let lines: string[] = [];
  for await (const [, line] of scanLogs(run.id, results, (episode) => episodeLine(redactEpisode(episode)))) {
    if (lines.push(line ?? '') < LINES_IN_A_BLOB) continue;
    parts.push(new Blob(lines));
    lines = [];
  }
  parts.push(...lines);
  download({ name: `${fileStem(run)}.jsonl`, type: 'application/x-ndjson', parts });
}
