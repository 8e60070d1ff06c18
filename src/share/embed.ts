import { markup } from './export/markup.ts';

/** The HTML that puts the player in another site's page. `title` is what a screen reader calls the frame. */
export function embedSnippet(address: string, title: string): string {
  return markup`<iframe src="${address}" title="${title}" width="100%" height="640" loading="lazy" style="border:0"></iframe>`
    .source;
}
