import type { Row, Table } from '../../report/table.ts';
import { scaleOf } from '../../report/table/chart.ts';
import { COSTS, costsIn, intervalText, scoreText, standingOf, tasksText } from '../../report/table/text.ts';
import { verdictOn } from '../../report/table/verdict.ts';

/** A table of results as a picture to post. Its colours are the light theme's, wherever it is made. */

const WIDTH = 1200;
const MARGIN = 48;
const MOST_ROWS = 12;
const [NAME_X, NAME_WIDTH, SCORE_X, BAR_X, BAR_WIDTH] = [88, 560, 800, 840, 312];
const [INK, MUTED, LINE, ACCENT, WARN] = ['#1c2423', '#57615f', '#dcdeda', '#0f6b66', '#8a4b00'];
/** The card is drawn on a sheet this tall, and then cut to its length. */
const SHEET = 4000;

type Pen = OffscreenCanvasRenderingContext2D;

interface Style {
  size: number;
  colour?: string;
  bold?: boolean;
  x?: number;
  width?: number;
  align?: CanvasTextAlign;
}

/** Writes a text from `y` down, on as many lines as it needs, and gives the `y` below it. */
function write(pen: Pen, text: string, y: number, style: Style): number {
  const { size, colour = INK, bold, x = MARGIN, width = WIDTH - 2 * MARGIN, align = 'left' } = style;
  Object.assign(pen, {
    font: `${bold ? 700 : 400} ${size}px system-ui, sans-serif`,
    fillStyle: colour,
    textAlign: align,
    textBaseline: 'top',
  });
  const lines: string[] = [];
  for (const piece of text.match(/\S{1,32}\s*/gu) ?? []) {
    const longer = (lines.at(-1) ?? '') + piece;
    if (lines.length > 0 && pen.measureText(longer.trimEnd()).width <= width)
      lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  for (const [index, line] of lines.entries())
    pen.fillText(line.trimEnd(), x, y + index * size * 1.35, width);
  return y + lines.length * size * 1.35;
}

function fill(pen: Pen, colour: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

function drawRow(pen: Pen, row: Row, table: Table, top: number): number {
  const y = top + 14;
  const { score, interval } = row.estimate;
  const at = (value: number): number => BAR_X + (BAR_WIDTH * value) / scaleOf(table);
  fill(pen, LINE, MARGIN, top, WIDTH - 2 * MARGIN, 1);
  write(pen, `${row.rank ?? ''}`, y + 3, { size: 20, colour: MUTED });
  write(pen, scoreText(score, table), y, { size: 26, bold: true, x: SCORE_X, align: 'right' });
  write(pen, intervalText(row, table), y + 33, { size: 16, colour: MUTED, x: SCORE_X, align: 'right' });
  fill(pen, LINE, BAR_X, y + 13, BAR_WIDTH, 2);
  if (interval) fill(pen, `${ACCENT}59`, at(interval[0]), y + 7, at(interval[1]) - at(interval[0]), 14);
  if (score !== null) fill(pen, row.rank ? ACCENT : MUTED, at(score) - 3, y + 1, 6, 26);
  const costs = costsIn(table).flatMap((kind) => {
    const cost = row.costs[kind];
    return cost ? `${kind === 'money' ? 'cost ' : ''}${COSTS[kind].text(cost)}${COSTS[kind].unit}` : [];
  });
  const spent = costs.length > 0 ? `${costs.join(', ')} per episode` : '';
  const right = write(pen, spent, y + 33, { size: 16, colour: MUTED, x: BAR_X, width: BAR_WIDTH });

  const name = { x: NAME_X, width: NAME_WIDTH };
  const about = [standingOf(row, table)?.text, tasksText(row), ...row.facts].filter(Boolean).join(' · ');
  let left = write(pen, row.name, y, { ...name, size: 24, bold: true });
  left = write(pen, about, left, { ...name, size: 16, colour: MUTED });
  left = write(pen, row.marks.map(({ text }) => text).join(' · '), left, {
    ...name,
    size: 16,
    bold: true,
    colour: WARN,
  });
  return Math.max(left, right, y + 54) + 8;
}

export function drawCard(table: Table): Promise<Blob> {
  const sheet = new OffscreenCanvas(WIDTH, SHEET);
  const pen = sheet.getContext('2d') as Pen;
  const { headline, sentences } = verdictOn(table);
  fill(pen, '#fff', 0, 0, WIDTH, SHEET);
  fill(pen, ACCENT, 0, 0, WIDTH, 10);
  let y = write(pen, `Benchtop · ${table.title}`, MARGIN, { size: 20, bold: true, colour: ACCENT });
  y = write(pen, headline, y + 10, { size: 34, bold: true });
  y = write(pen, sentences.join(' '), y + 6, { size: 20 }) + 20;
  for (const row of table.rows.slice(0, MOST_ROWS)) y = drawRow(pen, row, table, y);
  const more = table.rows.length - MOST_ROWS;
  const smallPrint = [
    more > 0 && `The table has ${more} more.`,
    `The score is the ${table.metric}, with its 95% interval, on: ${table.columns.map(({ title }) => title).join(', ')}.`,
    ...table.notes,
  ];
  y = write(pen, smallPrint.filter(Boolean).join(' '), y + 12, { size: 16, colour: MUTED });

  const card = new OffscreenCanvas(WIDTH, Math.min(SHEET, Math.ceil(y + MARGIN - 10)));
  card.getContext('2d')?.drawImage(sheet, 0, 0);
  return card.convertToBlob();
}
