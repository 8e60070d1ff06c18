import { listed } from '../listed.ts';
import { AmbiguityError, type CsvChoices } from './choices.ts';
import { readDate } from './dates.ts';
import { readGrid } from './grid.ts';
import { sharedNotation, type FileNotation } from './notation.ts';
import { readNumber, unitOf } from './numbers.ts';

export interface CsvColumn {
  name: string;
  kind: 'number' | 'date' | 'text';
  /** Numbers and dates in their plainest form, and `null` where a value is missing. */
  values: (string | null)[];
}

export interface CsvTable {
  columns: CsvColumn[];
  notation: FileNotation;
  /** Sentences for the user about what was left out or assumed. */
  notes: string[];
}

interface Cell {
  line: number;
  text: string;
}

/** A kind of value that can be written in two ways, such as dates with the day or the month first. */
interface Notation<Way extends string = string> {
  kind: 'number' | 'date';
  choice: 'decimal' | 'dates';
  ways: Way[];
  read(text: string, way: Way): string | undefined;
}

const NUMBERS: Notation<'.' | ','> = {
  kind: 'number',
  choice: 'decimal',
  ways: ['.', ','],
  read: readNumber,
};
const DATES: Notation<'day first' | 'month first'> = {
  kind: 'date',
  choice: 'dates',
  ways: ['day first', 'month first'],
  read: readDate,
};
const NOTATIONS: Notation[] = [NUMBERS, DATES];

/** In a column of numbers or dates, these mean that a value is missing. In a column of text they are ordinary text. */
const MISSING = /^(?:|[-–—?.]|#?n\/?a|nan|null|none|nil|\\N|#(?:DIV\/0|VALUE|REF|NUM)!)$/i;

const DATE_NAME = /dat[eu]|day|born|birth|time|_at$/i;
const DAY_COUNT = /^[2-5]\d{4}(?:[.,]\d+)?$/;

const given = (cells: Cell[]): Cell[] => cells.filter(({ text }) => !MISSING.test(text));

function waysThatFit({ ways, read }: Notation, cells: Cell[]): string[] {
  return cells.length > 0
    ? ways.filter((way) => cells.every(({ text }) => read(text, way) !== undefined))
    : [];
}

/** Says why a column that is mostly numbers or dates is text all the same. */
function describeStray(name: string, cells: Cell[]): string[] {
  for (const { kind, ways, read } of NOTATIONS) {
    const [strays = []] = ways
      .map((way) => cells.filter(({ text }) => read(text, way) === undefined))
      .sort((a, b) => a.length - b.length);
    const [first] = strays;
    if (first && strays.length * 2 <= cells.length && !/^0\d+$/.test(first.text))
      return [
        `"${name}" is read as text, as "${first.text}" on line ${first.line} is not a ${kind} like the others.`,
      ];
  }
  return [];
}

/** Reads a CSV file into typed columns. Where it can be read in two ways, it throws an `AmbiguityError`. */
export async function readTable(
  file: string,
  bytes: Uint8Array,
  choices: CsvChoices = {},
): Promise<CsvTable> {
  const { names, rows, delimiter, notes } = await readGrid(file, bytes, choices);
  const all = names.map((_, column) =>
    rows.map(({ line, cells }): Cell => ({ line, text: cells[column] ?? '' })),
  );
  const fits = new Map(
    NOTATIONS.map((notation) => [notation, all.map((cells) => waysThatFit(notation, given(cells)))]),
  );

  function settle(notation: Notation, name: string, cells: Cell[], ways: string[]): string {
    const [first = '', second] = ways;
    const { read, choice } = notation;
    const doubt = second && cells.find(({ text }) => read(text, first) !== read(text, second));
    if (!doubt) return first;
    const shown = new Set(
      fits
        .get(notation)
        ?.filter((fitting) => fitting.length === 1)
        .flat(),
    );
    const known = choices[choice] ?? (shown.size === 1 ? [...shown][0] : undefined);
    if (known) return known;
    if (notation === NUMBERS && delimiter === ',' && cells.every(({ text }) => !text.includes(','))) {
      notes.push(
        `In "${name}", the dot of ${doubt.text} is taken for a decimal point, as commas separate the cells.`,
      );
      return '.';
    }
    const readings = ways.map((way) => ({
      label: `It is ${read(doubt.text, way)}`,
      choice: { [choice]: way },
    }));
    throw new AmbiguityError(
      `${file}, line ${doubt.line}: "${doubt.text}" under "${name}" could be ${ways.map((way) => read(doubt.text, way)).join(' or ')}, and no other value shows which.`,
      readings,
    );
  }

  const shownWays: FileNotation[] = [];
  const columns = names.map((name, index): CsvColumn => {
    const cells = all[index] ?? [];
    const present = given(cells);
    const notation = NOTATIONS.find((candidate) => fits.get(candidate)?.[index]?.length);
    const units = new Set(notation === NUMBERS ? present.flatMap(({ text }) => unitOf(text) ?? []) : []);
    if (!notation || units.size > 1) {
      notes.push(
        ...(notation
          ? [`"${name}" is read as text, as it mixes ${listed([...units])}.`]
          : describeStray(name, present)),
      );
      return { name, kind: 'text', values: cells.map(({ text }) => text || null) };
    }
    const way = settle(notation, name, present, fits.get(notation)?.[index] ?? []);
    const otherWay = notation.ways.find((other) => other !== way) ?? way;
    if (present.some(({ text }) => notation.read(text, way) !== notation.read(text, otherWay)))
      shownWays.push({ [notation.choice]: way });
    for (const unit of units) notes.push(`The unit ${unit} is dropped from the numbers in "${name}".`);
    if (DATE_NAME.test(name) && present.every(({ text }) => DAY_COUNT.test(text)))
      notes.push(
        `"${name}" is read as numbers. If they are a spreadsheet's day counts, format them as dates and save again.`,
      );
    return { name, kind: notation.kind, values: cells.map(({ text }) => notation.read(text, way) ?? null) };
  });
  return { columns, notation: sharedNotation(shownWays), notes };
}
