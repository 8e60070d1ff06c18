import { isPaperSet } from '../packs/paper.ts';
import { ENDINGS_NOTE, endingsGrid } from '../report/endings.ts';
import { paperTable, type PaperRun, type PaperTable } from '../report/paper-table.ts';
import { aimsAtPaper, describeLacks, overallLacks } from '../report/standing.ts';
import { alignCells } from './describe-table.ts';

function describeTables(paper: PaperRun, { grid, own, notes }: PaperTable): string[] {
  return [
    "\nThe paper's Table 3: scores",
    ...alignCells(grid).map((line, index) => `${index === own ? '>' : ' '} ${line}`),
    ...notes,
    "\nThe paper's Table 4: how episodes ended",
    ...alignCells(endingsGrid(paper.results.filter(({ pack }) => isPaperSet(pack)))).map(
      (line) => `  ${line}`,
    ),
    `${ENDINGS_NOTE}\n`,
  ];
}

/** The overall score, or what it lacks, if the paper's tables are wanted or several of its sets were played. */
export function describePaper(paper: PaperRun, withTables: boolean): string[] {
  const { results, reports } = paper;
  if (!withTables && !aimsAtPaper(reports)) return [];
  if (!reports.some(({ pack }) => isPaperSet(pack)))
    return ["None of the paper's eight test sets was played, so there are no tables."];
  const table = paperTable(paper);
  const overall = table.overall?.score;
  return [
    ...(withTables ? describeTables(paper, table) : []),
    typeof overall === 'number'
      ? `Overall, by the paper's weights: ${overall.toFixed(2)}`
      : describeLacks(overallLacks(results, reports)),
  ];
}
