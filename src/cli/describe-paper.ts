import type { Result } from '../core/episode.ts';
import { isPaperSet } from '../packs/paper.ts';
import { ENDINGS_NOTE, endingsGrid } from '../report/endings.ts';
import { paperTable } from '../report/paper-table.ts';
import type { PackReport } from '../report/report.ts';
import { aimsAtPaper, describeLacks, overallLacks, overallOf } from '../report/standing.ts';
import { alignCells } from './describe-table.ts';

/** What one model played. */
export interface PaperRun {
  name: string;
  results: Result[];
  reports: PackReport[];
}

function describeTables({ name, results, reports }: PaperRun): string[] {
  const { grid, own, notes } = paperTable(name, results, reports);
  return [
    "\nThe paper's Table 3: scores",
    ...alignCells(grid).map((line, index) => `${index === own ? '>' : ' '} ${line}`),
    ...notes,
    "\nThe paper's Table 4: how episodes ended",
    ...alignCells(endingsGrid(results.filter(({ pack }) => isPaperSet(pack)))).map((line) => `  ${line}`),
    `${ENDINGS_NOTE}\n`,
  ];
}

/** The overall score, or what it lacks, if the paper's tables are wanted or several of its sets were played. */
export function describePaper(paper: PaperRun, withTables: boolean): string[] {
  const { results, reports } = paper;
  if (!withTables && !aimsAtPaper(reports)) return [];
  const overall = overallOf(results, reports)?.score;
  return [
    ...(withTables ? describeTables(paper) : []),
    typeof overall === 'number'
      ? `Overall, by the paper's weights: ${overall.toFixed(2)}`
      : describeLacks(overallLacks(results, reports)),
  ];
}
