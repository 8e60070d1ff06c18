import type { Medium } from './world/media-types.ts';
import type { Page } from './world/web/page.ts';

export type Preview =
  | { type: 'text'; text: string }
  | { type: 'table'; sheets: { name: string; rows: string[][] }[] }
  | { type: Medium; url: string };

/** Only what changed since the last scene has a preview or a page, so the view looks back through the steps. */
export interface ToolboxScene {
  files: { path: string; size: number }[];
  /** `null` for a file that has changed and cannot be shown. */
  previews: [path: string, preview: Preview | null][];
  page?: Page & { inBrowser: boolean };
  /** Only in the last scene: the first fact on the way to the answer that no result showed. */
  unseen?: string;
  /** Present if the previews are concealed from a student. */
  hiddenUntil?: string;
}

/** A preview shows a file that the agent would have to read. What it did read is in the transcript. */
export function concealScene({ files, previews, page }: ToolboxScene, hiddenUntil: string): ToolboxScene {
  return { files, previews: previews.map(([path]) => [path, null]), page, hiddenUntil };
}
