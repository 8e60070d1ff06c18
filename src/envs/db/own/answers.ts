import { InputError } from '../../../core/errors.ts';
import { readingsOf, type FileNotation } from '../../../lib/csv/notation.ts';
import { readNumber, unitOf } from '../../../lib/csv/numbers.ts';
import { parseLiteral } from '../../../lib/python/literal.ts';
import { isCollection, str } from '../../../lib/python/value.ts';
import type { OwnTable } from '../../kit/authoring.ts';
import { builtInAccepts } from '../grader/fc-answer.ts';
import { unwrapValues } from '../grader/printed.ts';

/** A CSV's numbers and dates are stored in their plainest form, so answers about them must be read the same way. */

const fold = (text: string): string => text.normalize().toLowerCase();

/** In a list with text, numbers are compared as text, where 12.50 would differ from 12.5. */
const trimZeros = (text: string): string => (/^-?\d+\.\d+$/.test(text) && readNumber(text, '.')) || text;

/** The values that an agent can find: the tables' cells, or the result of the task's SQL. */
export class Findable {
  readonly #values: Set<string>;

  constructor(values: string[]) {
    this.#values = new Set(values.map(fold));
  }

  static inCells(tables: OwnTable[]): Findable {
    return new Findable(tables.flatMap(({ rows }) => rows.flat().filter((cell) => cell !== null)));
  }

  has(value: string): boolean {
    return this.#values.has(fold(value));
  }
}

/** One value of a teacher's answer, as the tables have it. Text that can be found as it stands is left so. */
export function readTypedValue(text: string, notation: FileNotation, findable: Findable): string {
  if (findable.has(text)) return text;
  const readings = readingsOf(text, notation);
  const found = readings.filter((reading) => findable.has(reading));
  const [first = text, second] = found.length > 0 ? found : readings;
  // Where nothing says otherwise, the dot of a bare number is a decimal point.
  if (second === undefined || /^-?\d+\.\d+$/.test(text)) return first;
  throw new InputError(`The answer ${text} could be ${first} or ${second}. Write the one that you mean.`);
}

function writtenValues(answer: unknown): string[] {
  if (Array.isArray(answer)) return answer.map(String);
  const text = String(answer ?? '').trim();
  const list = parseLiteral(unwrapValues(text));
  if (!isCollection(list, 'list')) return text ? [text] : [];
  return list.items.flatMap((item) => (isCollection(item, 'tuple') ? item.items : [item])).map(str);
}

const SIGNS: Record<string, string> = { EUR: '€', USD: '$', GBP: '£' };

/** The currencies and units of measure on those of some values that are numbers. */
export function unitsOn(values: string[]): string[] {
  const units = values
    .filter((text) => readingsOf(text, {}).length > 0)
    .flatMap((text) => unitOf(text) ?? []);
  return [...new Set(units.map((unit) => SIGNS[unit] ?? unit))];
}

/** The unit of an agent's answer that the teacher's answer does not have, if that has any. */
export const strayUnit = (answer: unknown, units?: string[]): string | undefined =>
  units && unitsOn(writtenValues(answer)).find((unit) => !units.includes(unit));

/** Whether an answer has a comma that can only be a decimal one. The usual grader would drop it, and read 12,50 as 1250. */
export const hasDecimalComma = (answer: unknown): boolean =>
  writtenValues(answer).some(
    (text) => readNumber(text, ',') !== undefined && readNumber(text, '.') === undefined,
  );

/** Whether an agent's answer is right once its numbers and dates are read as the tables' were. */
export function acceptsAsWritten(answer: unknown, labels: string[], notation: FileNotation): boolean {
  const wanted = new Findable(labels);
  const values = writtenValues(answer).map((written) => {
    const text = unwrapValues(written)
      .replace(/^'(.*)'$/, '$1')
      .trim();
    const [reading = text, other] = readingsOf(text, notation);
    return wanted.has(text) || other !== undefined ? text : reading;
  });
  return builtInAccepts(values.map(trimZeros), labels.map(trimZeros));
}
