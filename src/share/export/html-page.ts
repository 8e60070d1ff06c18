import { markup, Markup } from './markup.ts';

/** A report has no script and loads nothing, and this Content-Security-Policy enforces that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif;
  background: light-dark(#f6f6f3, #131718); color: light-dark(#1c2423, #e4e9e8);
  --line: light-dark(#dcdeda, #323b3e); --muted: light-dark(#57615f, #a3afad) }
body { max-width: 60rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
h1, h3, p, pre, ul { margin: 0.3rem 0 }
h2 { margin: 1.5rem 0 0.5rem }
pre { font: 0.85rem/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap }
img { max-width: 100% }
section, .episode { margin: 0.5rem 0; padding: 0.4rem 0.9rem; border: 1px solid var(--line); border-radius: 8px;
  background: light-dark(#fff, #1b2022) }
summary { padding: 0.2rem 0; cursor: pointer }
.hint { color: var(--muted); font-size: 0.85rem }
.score { font-size: 1.6rem }
.bar { display: flex; gap: 2px; height: 0.7rem; margin: 0.6rem 0 }
.legend { padding: 0; list-style: none }
.legend i { display: inline-block; width: 0.7rem; height: 0.7rem; margin-right: 0.4rem }
i { background: #8a9391 }
i.completed { background: #4f86b8 } i.context-limit { background: #d477a8 } i.invalid-format { background: #e0a030 }
i.invalid-action { background: #cf5b48 } i.task-limit { background: #9a72c4 }
.passed > summary b { color: light-dark(#1d6b35, #7cd394) } .failed > summary b { color: light-dark(#ab2b25, #f59a92) }
.message { margin: 0.4rem 0; padding: 0.2rem 0.7rem; border-radius: 6px; background: light-dark(#f0f1ee, #232a2c) }
.agent { background: light-dark(#e2f1ef, #193835) }
body:has(#failures:checked) .passed { display: none }
body:has(.plot) { max-width: 84rem }
.wide { overflow-x: auto; overflow-wrap: normal }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--line); text-align: left }
th { color: var(--muted); font-size: 0.8rem; vertical-align: bottom }
td:nth-child(n + 3) { white-space: nowrap }
.plot { max-width: 36rem; height: 12rem; padding: 1rem 1.5rem 2rem 2.8rem }
svg { width: 100%; height: 100%; overflow: visible; font-size: 0.75rem; fill: var(--muted); stroke: var(--line) }
text { stroke: none } circle { fill: #0f6b66 } circle + text { fill: #fff; font-weight: 700 }
.band { stroke: #3f9c9488; stroke-width: 3 }
`;

/** An HTML file that stands alone, as far as its heading. */
export function pageStart(title: string): Markup {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${title} · Benchtop report</title>
<style>${new Markup(STYLE)}</style></head><body><main><h1>${title}</h1>`;
}

/** Plain cells, with the headings first, as a table that scrolls where it is too wide. */
export function gridTable([head = [], ...rows]: string[][]): Markup {
  return markup`<div class="wide" tabindex="0"><table><thead><tr>${head.map((cell) => markup`<th>${cell}</th>`)}</tr></thead>
<tbody>${rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table></div>`;
}

export const PAGE_END = '</main></body></html>\n';
