import { compareResults, withLazyLog, type Episode } from '../../core/episode.ts';
import type { Run } from '../../store/run.ts';
import { redactResult, redactRun } from '../redact.ts';
import type { Exported, Exporter, ExportOptions, Streamed } from './export.ts';

const EXPORTERS = {
  inspect: async () => (await import('./inspect.ts')).toInspect,
  chat: async () => (await import('./chat.ts')).toChat,
  csv: async () => (await import('./csv.ts')).toCsv,
  html: async () => (await import('./html.ts')).toHtml,
} satisfies Record<string, () => Promise<Exporter>>;

export type ExportFormat = keyof typeof EXPORTERS;
export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportFormat[];

export async function streamAs(
  format: ExportFormat,
  run: Run,
  episodes: Episode[],
  options: ExportOptions = {},
): Promise<Streamed> {
  const ordered = episodes
    .map((episode) => withLazyLog(redactResult(episode.result), () => episode.log))
    .sort((a, b) => compareResults(a.result, b.result));
  return (await EXPORTERS[format]())(redactRun(run), ordered, options);
}

export async function exportAs(...what: Parameters<typeof streamAs>): Promise<Exported> {
  const { files, notes } = await streamAs(...what);
  return { files: files.map((file) => ({ ...file, parts: [...file.parts] })), notes };
}
