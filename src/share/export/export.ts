import type { Episode } from '../../core/episode.ts';
import type { Run } from '../../store/run.ts';

export interface ExportedFile<Parts = string[]> {
  name: string;
  type: string;
  /** The content, in pieces. They are not joined, because a long run can exceed the longest possible string. */
  parts: Parts;
}

export interface Exported {
  files: ExportedFile[];
  /** What the user should know before using the files. */
  notes: string[];
}

/** An export that is made as its parts are asked for, so that only one episode's log is needed at a time. */
export interface Streamed {
  files: ExportedFile<Iterable<string>>[];
  /** Is complete once the parts have been taken. */
  notes: string[];
}

export interface ExportOptions {
  /** For the fine-tuning format: whether to include failed episodes too. */
  all?: boolean;
  /** For the same format: whether each line also names its task and gives its reward. This includes failed episodes. */
  rewards?: boolean;
}

/** Writes a run in one format. It gets the episodes sorted, and with secrets removed. */
export type Exporter = (
  run: Run,
  episodes: Episode[],
  options: ExportOptions,
) => Streamed | Promise<Streamed>;

export function safeName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^\.+/, '');
}

export function fileStem({ id, config }: Run): string {
  return safeName(`${(config.name ?? config.model.spec).slice(-60)}-${id.slice(0, 40)}`);
}
