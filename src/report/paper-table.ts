import type { Result } from '../core/episode.ts';
import type { Estimate } from '../core/metrics.ts';
import { describeSettings } from '../core/settings.ts';
import { PAPER_SETS } from '../packs/paper.ts';
import type { Run } from '../store/run.ts';
import { nameOf } from './agent-name.ts';
import { paperScores } from './paper.ts';
import type { PackReport } from './report.ts';
import { lackOf, overallOf } from './standing.ts';

/** What one model played. */
export interface PaperRun {
  runs: [Run, ...Run[]];
  results: Result[];
  reports: PackReport[];
}

/** The paper's Table 3 with one more row, as plain cells. */
export interface PaperTable {
  /** The headings come first. */
  grid: string[][];
  /** Which row of the grid is not the paper's. */
  own: number;
  notes: string[];
  /** Absent unless all eight sets are whole. */
  overall?: Estimate;
}

const [PARTIAL, UNLIKE, CHANGED] = ['*', '†', '‡'];
const NO_SCORE = '–';

const inPercent = (score: number): string => (100 * score).toFixed(1);

/** The choices in which the runs left the paper's set-up, which the row's figures do not show. */
function departuresOf({ runs, reports }: PaperRun): string[] {
  const ofRuns = runs.flatMap(({ config: { agent, settings } }) => [
    ...(agent ? [`the design ${agent.name}`] : []),
    ...describeSettings(settings),
  ]);
  const protocols = PAPER_SETS.flatMap(({ id, protocol }) =>
    (reports.find(({ pack }) => pack === id)?.protocols ?? []).filter((name) => name !== protocol),
  );
  return [...new Set([...ofRuns, ...protocols.map((name) => `the protocol ${name}`)])];
}

/** The row stands by its overall score. Without one it has no place among the others, and stands first. */
export function paperTable(played: PaperRun): PaperTable {
  const {
    runs: [first, ...others],
    results,
    reports,
  } = played;
  const departures = departuresOf(played);
  const name =
    (others.length > 0 ? first.config.model.spec : nameOf(first)) + (departures.length > 0 ? CHANGED : '');
  const estimate = overallOf(results, reports);
  const overall = estimate?.score ?? undefined;
  const columns = PAPER_SETS.map(
    ({ id }) => new Map(paperScores(id).map(({ model, score }) => [model, score])),
  );
  const published = paperScores('overall');
  const rows = published.map(({ model, score }) => [
    model,
    score.toFixed(2),
    ...columns.map((column) => inPercent(column.get(model) ?? 0)),
  ]);
  const cells = PAPER_SETS.map((set) => {
    const score = reports.find(({ pack }) => pack === set.id)?.score ?? null;
    return score === null ? NO_SCORE : inPercent(score) + (lackOf(set, results, reports) ? PARTIAL : '');
  });
  const above = published.filter(({ score }) => score > (overall ?? Infinity)).length;
  const head = [
    'Model',
    'Overall',
    ...PAPER_SETS.map(({ env, paper }) => env + (paper?.unlike ? UNLIKE : '')),
  ];
  return {
    grid: [head, ...rows.toSpliced(above, 0, [name, overall?.toFixed(2) ?? NO_SCORE, ...cells])],
    own: 1 + above,
    overall: estimate,
    notes: [
      "The other rows are from Liu et al., ICLR 2024, Table 3. A set's score is in percent. Benchtop's prompts are in its own words.",
      ...(cells.some((cell) => cell.endsWith(PARTIAL))
        ? [`${PARTIAL} Not the whole set, or not under the official conditions.`]
        : []),
      ...(departures.length > 0
        ? [`${CHANGED} Some or all of this row was not played as in the paper: ${departures.join(', ')}.`]
        : []),
      ...PAPER_SETS.flatMap(({ env, paper }) =>
        paper?.unlike ? `${UNLIKE} ${env} is not quite the paper's test. ${paper.unlike}` : [],
      ),
    ],
  };
}
