import type { Table } from '../../report/table.ts';
import { costCharts, type CostChart } from '../../report/table/chart.ts';
import { footnotesOf, gridOf } from '../../report/table/text.ts';
import { verdictOn } from '../../report/table/verdict.ts';
import { gridTable, PAGE_END, pageStart } from './html-page.ts';
import { markup, type Markup } from './markup.ts';

const hints = (lines: string[]): Markup[] => lines.map((line) => markup`<p class="hint">${line}</p>`);

function drawChart({ title, points, across, up }: CostChart): Markup {
  const marks = [
    up.map(
      ({ at, text }) =>
        markup`<line x2="100%" y1="${at}" y2="${at}"/><text x="-8" y="${at}" dy="4" text-anchor="end">${text}</text>`,
    ),
    across.map(
      ({ at, text }) => markup`<text x="${at}" y="100%" dy="26" text-anchor="middle">${text}</text>`,
    ),
    points.map(
      ({ x, low, high }) => markup`<line class="band" x1="${x}" x2="${x}" y1="${low}" y2="${high}"/>`,
    ),
    points
      .toReversed()
      .map(
        ({ label, x, y }) =>
          markup`<circle cx="${x}" cy="${y}" r="10"/><text x="${x}" y="${y}" dy="4" text-anchor="middle">${label}</text>`,
      ),
  ];
  return markup`<section><h3>${title}</h3><div class="plot"><svg role="img" aria-label="${title}">${marks}</svg></div>
${hints(points.map(({ label, words }) => `${label}. ${words}`))}</section>`;
}

/** A table of results as one HTML file. */
export function tableAsHtml(table: Table): string {
  const { headline, sentences, tests } = verdictOn(table);
  const page = markup`${pageStart(table.title)}<h2>${headline}</h2><p>${sentences.join(' ')}</p>
${tests.length > 0 && markup`<details><summary class="hint">Show the statistics</summary>${hints(tests)}</details>`}
<section>${gridTable(gridOf(table))}
${hints(footnotesOf(table))}</section>${costCharts(table).map(drawChart)}`;
  return page.source + PAGE_END;
}
