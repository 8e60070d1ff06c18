import type { Costs, Table } from '../table.ts';
import { COSTS, costsIn, scoreText } from './text.ts';

/** The layout of a chart of score against cost. Places are SVG percentages, from the left and from the top. */
export interface CostChart {
  kind: keyof Costs;
  title: string;
  points: { label: string; x: string; y: string; low: string; high: string; words: string }[];
  across: { at: string; text: string }[];
  up: { at: string; text: string }[];
}

const MOST_POINTS = 26;
/** About half the width and the height of a point, as shares of the chart. */
const NEAR = { x: 0.025, y: 0.06 };
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/** The least round number that is above a value, and has round quarters. */
function roundAbove(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1.2, 1.6, 2, 4, 6, 8, 10].find((step) => step * power > value * 1.03) ?? 12);
}

/** The top of the scale on which a table's scores are drawn. */
export function scaleOf({ overall, rows }: Table): number {
  const ends = rows.map(({ estimate }) => estimate.interval?.[1] ?? estimate.score ?? 0);
  return overall ? roundAbove(Math.max(1, ...ends)) : 1;
}

const fromLeft = (share: number): string => `${(share * 100).toFixed(2)}%`;
const fromTop = (share: number): string => fromLeft(1 - share);

function costChart(table: Table, kind: keyof Costs): CostChart | undefined {
  const rows = table.rows.filter(({ rank, costs }) => rank && costs[kind]).slice(0, MOST_POINTS);
  if (rows.length < 2) return undefined;
  const { title, text, unit } = COSTS[kind];
  const [right, top] = [roundAbove(Math.max(...rows.map(({ costs }) => costs[kind] ?? 0))), scaleOf(table)];
  const spots: { x: number; y: number; label: string }[] = [];
  const points = rows.map((row) => {
    const [cost, score] = [row.costs[kind] ?? 0, row.estimate.score ?? 0];
    // Entrants that would hide each other share a letter.
    const [x, y] = [cost / right, score / top];
    const near = spots.find((spot) => Math.abs(spot.x - x) < NEAR.x && Math.abs(spot.y - y) < NEAR.y);
    const label = near?.label ?? String.fromCharCode('A'.charCodeAt(0) + spots.length);
    if (!near) spots.push({ x, y, label });
    const [low, high] = row.estimate.interval ?? [score, score];
    return {
      label,
      x: fromLeft(x),
      y: fromTop(y),
      low: fromTop(low / top),
      high: fromTop(high / top),
      words: `${row.name}: ${scoreText(score, table)} for ${text(cost)}${unit}`,
    };
  });
  return {
    kind,
    title: `Score against ${title.toLowerCase()} per episode`,
    points,
    across: QUARTERS.map((at) => ({ at: fromLeft(at), text: text(at * right) })),
    up: QUARTERS.map((at) => ({
      at: fromTop(at),
      text: table.overall ? (at * top).toFixed(1) : `${at * 100}%`,
    })),
  };
}

/** A chart for each kind of cost that at least two ranked rows have. */
export const costCharts = (table: Table): CostChart[] =>
  costsIn(table).flatMap((kind) => costChart(table, kind) ?? []);
