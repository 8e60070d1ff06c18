import { count, shorten } from '../../../lib/words.ts';
import { OVERLOOKED } from '../../kit/hard.ts';
import { fail, pass, type Verdict } from '../../kit/verdict.ts';
import type { Check, ExactCheck, ToolboxTask, UNITS } from '../task.ts';

type Table = Extract<Check, { type: 'table' }>;
type Misses = NonNullable<ToolboxTask['misses']>;

const MOST_FACTS_TOLD = 2;
const CELL_TOLERANCE = 0.0051;
const THOUSANDS = /(?<=\d)[, ](?=\d{3}(?!\d))/g;
const WRAPPING = /^[\s"'“”‘’*`「」《》[\]•-]+(?!\d)|[\s"'“”‘’*`「」《》[\].。!]+$/g;
/** One number, with at most a currency before it and a unit after it. */
const NUMBER = /^[$€£¥]?(-?(?:\d+(?:\.\d+)?|\.\d+))(\D{0,14})$/;
const UNIT_NAMES: Record<(typeof UNITS)[number], RegExp> = {
  $: /\$|usd|(?:us )?dollars?|美元/g,
  '€': /€|euros?|eur|欧元/g,
  '£': /£|gbp|pounds?|英镑/g,
  '¥': /¥|jpy|cny|rmb|yen|yuan|日?元|円/g,
  '%': /%|per ?cent/g,
};
const CHANGES_THE_NUMBER = /\b(?:or|not|no|k|thousand|million|billion)\b|[或不万亿]|千(?!克|米|瓦)/;
const SEPARATOR = /[,;、\n]|\band\b|->|→|>|和/;

function tidy(text: string): string {
  // The limit keeps the patterns quick. No right answer is that long.
  const plain = text
    .slice(0, 2000)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[*`"“”]/g, '');
  return plain.replaceAll('−', '-').replace(WRAPPING, '').trim().replace(THOUSANDS, '');
}

/**
 * Removes what does not affect the meaning: case, spaces, quotes, thousands separators, and the width of
 * characters.
 */
export const normalise = (text: string): string => tidy(text).replace(/[\s·・•]/g, '');

function numberIn(text: string): number | undefined {
  const [, digits, unit = ''] = NUMBER.exec(tidy(text)) ?? [];
  return digits === undefined || CHANGES_THE_NUMBER.test(unit) ? undefined : Number(digits);
}

function isNear(text: string, value: number, tolerance: number): boolean {
  return Math.abs((numberIn(text) ?? NaN) - value) <= tolerance + 1e-9;
}

function hasOtherUnit(text: string, unit?: keyof typeof UNIT_NAMES): boolean {
  return unit !== undefined && /[\p{L}\p{Sc}%‰°]/u.test(tidy(text).replace(UNIT_NAMES[unit], ''));
}

const isAlias = (aliases: string[], text = ''): boolean => aliases.map(normalise).includes(normalise(text));

export function matches(check: ExactCheck, answer: string): boolean {
  const [line = ''] = answer.trim().split('\n');
  if (check.type === 'number')
    return isNear(line, check.value, check.tolerance) && !hasOtherUnit(line, check.unit);
  if (check.type === 'text') return isAlias(check.aliases, line);
  const [paragraph = ''] = answer
    .normalize('NFKC')
    .trim()
    .split(/\n\s*\n/);
  const given = paragraph
    .replace(/^\[/, '')
    .split(SEPARATOR)
    .map((item) => item.replace(/^\s*\d+[.)]\s/, ''))
    .filter(normalise);
  return (
    given.length === check.items.length &&
    check.items.every((aliases, index) =>
      check.type === 'list' ? isAlias(aliases, given[index]) : given.some((item) => isAlias(aliases, item)),
    )
  );
}

/** The right answer, as an agent would write it. */
export function expectedOf(check: Check): string {
  if (check.type === 'number')
    return check.unit === '%' ? `${check.value}%` : `${check.unit ?? ''}${check.value}`;
  if (check.type === 'withheld') return '';
  if (check.type === 'text') return check.aliases[0] ?? '';
  if (check.type === 'judge') return check.reference ?? '';
  return check.type === 'table' ? check.file : check.items.map(([name]) => name).join(', ');
}

/** The whole answer is compared, so listing candidates fails. */
export function checkAnswer(check: ExactCheck, answer: string): Verdict {
  const expected = expectedOf(check);
  if (matches(check, answer)) return pass(`The answer is right: ${expected}.`);
  const given = answer.trim() ? `The answer was "${shorten(answer.trim(), 120)}"` : 'No answer was given';
  return fail(`${given}, and the right one is ${expected}.`);
}

interface Fault {
  told: string;
  given: string;
  /** The facts that bear on its row. */
  misses: Misses;
}

/** Tells the first fault that one overlooked fact explains. Failing that, it tells the first, with the likeliest facts. */
function explain(first: Fault, faults: Fault[]): string {
  for (const { told, given, misses } of faults) {
    const miss = misses.find(({ value }) => isNear(given, value, CELL_TOLERANCE));
    if (miss) return `${OVERLOOKED} ${miss.overlooked}. ${told}`;
  }
  const distance = ({ value }: Misses[number]): number => Math.abs(value - (numberIn(first.given) ?? 0));
  const likeliest = first.misses.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_FACTS_TOLD);
  if (likeliest.length === 0) return first.told;
  return `${first.told} That amount turns in part on this: ${likeliest.map(({ overlooked }) => overlooked).join('; ')}.`;
}

/** Rows and columns may come in any order. */
export function checkTable(
  { file, columns, keys, rows }: Table,
  written: string[][],
  misses: Misses = [],
): Verdict {
  const reject = (fault: string): Verdict => fail(`The file ${file} ${fault}.`);
  const [header = [], ...body] = written.filter((row) => row.some((cell) => cell.trim()));
  const places = columns.map((column) => header.findIndex((name) => isAlias([column], name)));
  if (places.includes(-1)) return reject(`has no column "${columns[places.indexOf(-1)]}"`);
  if (body.length !== rows.length)
    return reject(`has ${count(body.length, 'row')}, and should have ${rows.length}`);

  const given = body.map((row) => places.map((place) => row[place] ?? ''));
  const keyOf = (row: string[]): string => keys.map((key) => row[columns.indexOf(key)]).join(', ');
  const faults: Fault[] = [];
  for (const row of rows) {
    const found = given.find((other) => isAlias([keyOf(row)], keyOf(other)));
    if (!found && faults.length > 0) break;
    if (!found) return reject(`has no row for ${keyOf(row)}`);
    const wrong = row.findIndex((cell, index) => {
      const other = found[index] ?? '';
      return !isAlias([cell], other) && !(cell.trim() && isNear(other, Number(cell), CELL_TOLERANCE));
    });
    if (wrong < 0) continue;
    const cell = found[wrong] ?? '';
    const told = `The file ${file} gives "${shorten(cell, 60)}" as ${columns[wrong]} for ${keyOf(row)}, and should give ${row[wrong]}.`;
    faults.push({ told, given: cell, misses: misses.filter(({ key }) => key === keyOf(row)) });
  }
  if (faults[0]) return fail(explain(faults[0], faults));
  return pass(`${file} holds the right ${count(rows.length, 'row')}.`);
}
