import { atOnce } from '../lib/slices.ts';
import { tabulate, type Table } from '../report/table.ts';
import { footnotesOf, gridOf } from '../report/table/text.ts';
import { verdictOn } from '../report/table/verdict.ts';
import type { RunFile } from '../store/run-file.ts';
import { partOf } from '../report/versions.ts';

/** Plain cells as lines of text, in columns. */
export function alignCells(given: string[][]): string[] {
  const grid = given.map((cells) => cells.map((cell) => cell.replace(/\s+/g, ' ')));
  const widthOf = (column: number): number => Math.max(...grid.map((cells) => cells[column]?.length ?? 0));
  return grid.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}

/** A table of results for the terminal, with its verdict below it. */
export function tableAsText(table: Table): string {
  const lines = alignCells(gridOf(table));
  const { headline, sentences } = verdictOn(table);
  const blocks = [[table.title], lines, [`${headline}.`, ...sentences], footnotesOf(table)];
  return blocks
    .map((block) => block.join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** The table of some run files, with a row for each. */
export function describeTable(title: string, files: Pick<RunFile, 'run' | 'episodes'>[]): string {
  return tableAsText(
    atOnce(
      tabulate(
        { title },
        files.map((file) => [partOf(file)]),
      ),
    ),
  );
}
