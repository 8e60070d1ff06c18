import type { Episode } from '../../core/episode.ts';
import type { Run } from '../../store/run.ts';

export interface ExportedFile {
  name: string;
  type: string;
  /** They are not joined, as a long run can outgrow a string. */
  parts: string[];
}

export interface Exported {
  files: ExportedFile[];
  /** What the user should know before using the files. */
  notes: string[];
}

export interface ExportOptions {
  /** For fine-tuning: failed episodes too. */
  all?: boolean;
}

/** It is given the episodes in order, with secrets taken out. */
export type Exporter = (run: Run, episodes: Episode[], options: ExportOptions) => Exported;

export function safeName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_.-]+/gu, '-').replace(/^\.+/, '');
}

export function fileStem({ id, config }: Run): string {
  return safeName(`${config.model.spec.slice(-60)}-${id.slice(0, 40)}`);
}
