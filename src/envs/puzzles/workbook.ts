import { readSheet } from 'read-excel-file/universal';
import { strip } from '../../common/python/value.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import type { PuzzleTask } from './task.ts';

const COLUMNS = ['story', 'truth', 'story points', 'key points'];
const NUMBERED = /^(?:-|..?\.)/u;
const CHINESE = /\p{Script=Han}/u;

/** A cell's points. Upstream drops a line's first word if the line starts like `1.` or `-`. */
function pointsOf(cell: string): string[] {
  const lines = cell
    .split('\n')
    .map((line) => strip(line))
    .filter(Boolean);
  return lines.map((line) => (NUMBERED.test(line) ? line.split(' ').slice(1).join(' ') : line));
}

function readRow(cells: string[], index: number, place: string): PuzzleTask {
  const empty = COLUMNS.findIndex((_, column) => !cells[column]);
  if (empty >= 0)
    throw new InputError(`${place}, column ${'ABCD'[empty]}: the cell for the ${COLUMNS[empty]} is empty.`);
  const [story = '', truth = '', given = '', keyCell = ''] = cells;
  const keys = pointsOf(keyCell);
  const blankLines = keyCell.split('\n').length - keys.length;
  return {
    id: String(index),
    title: story,
    language: CHINESE.test(story) ? 'zh' : 'en',
    story,
    truth,
    given: pointsOf(given),
    keys,
    blankLines,
    flag:
      blankLines > 0 ? 'Blank lines among its key points count as points, so it cannot reach 1.' : undefined,
    solution: keys,
  };
}

/** Reads a workbook in upstream's layout: a header, then story, truth, story points and key points in columns A to D. */
export async function readWorkbook(name: string, bytes: Uint8Array): Promise<PuzzleTask[]> {
  const sheet = await readSheet(new Uint8Array(bytes).buffer, { trim: false }).catch((error: unknown) => {
    throw new InputError(`${name} cannot be read as an .xlsx workbook (${messageOf(error)}).`);
  });
  const rows = sheet
    .map((row, index) => ({
      place: `${name}, row ${index + 1}`,
      cells: row.map((cell) => strip(String(cell ?? ''))),
    }))
    .filter(({ cells }) => cells.some(Boolean));
  // A title above the header fills only one cell.
  const header = rows.findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  const tasks = rows.slice(header + 1).map(({ cells, place }, index) => readRow(cells, index, place));
  if (tasks.length === 0) throw new InputError(`${name} has no puzzles under its header.`);
  return tasks;
}
