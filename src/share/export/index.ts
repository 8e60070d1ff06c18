import { compareResults, type Episode } from '../../core/episode.ts';
import type { Run } from '../../store/run.ts';
import { redactEpisode, redactRun } from '../redact.ts';
import type { Exported, Exporter, ExportOptions } from './export.ts';

const EXPORTERS = {
  inspect: async () => (await import('./inspect.ts')).toInspect,
  chat: async () => (await import('./chat.ts')).toChat,
  csv: async () => (await import('./csv.ts')).toCsv,
  html: async () => (await import('./html.ts')).toHtml,
} satisfies Record<string, () => Promise<Exporter>>;

export type ExportFormat = keyof typeof EXPORTERS;
export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportFormat[];

export async function exportAs(
  format: ExportFormat,
  run: Run,
  episodes: Episode[],
  options: ExportOptions = {},
): Promise<Exported> {
  const ordered = episodes.map(redactEpisode).sort((a, b) => compareResults(a.result, b.result));
  return (await EXPORTERS[format]())(redactRun(run), ordered, options);
}
