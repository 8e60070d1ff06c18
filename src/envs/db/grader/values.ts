import { parseJson } from '../../../core/json.ts';
import { listed } from '../../../lib/listed.ts';
import { shorten } from '../../../lib/words.ts';
import { readFcAnswer } from './fc-answer.ts';

/** An answer's values, as a reason lists them and as a diagnosis reads them back. */

const MOST_TOLD = 10;
const LONGEST_VALUE = 200;
const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const EXPECTED = /, but (["[].*|an empty list) (?:was|were) expected\./s;

export function valuesOf(answer: unknown): string[] {
  if (Array.isArray(answer)) return answer.map(String);
  if (!String(answer ?? '').trim() || answer === '[]') return [];
  return readFcAnswer(answer) ?? [String(answer)];
}

export function listValues(values: string[]): string {
  const told = values.slice(0, MOST_TOLD).map((value) => JSON.stringify(shorten(value, LONGEST_VALUE)));
  return listed(values.length > MOST_TOLD ? [...told, `${values.length - MOST_TOLD} more`] : told);
}

export const judgesAnswer = (reason = ''): boolean => EXPECTED.test(reason);

/** The values that a reason says were expected, if it lists them all. Earlier versions wrote them as a JSON list. */
export function expectedIn(reason = ''): string[] | undefined {
  const told = EXPECTED.exec(reason)?.[1];
  if (!told || told.endsWith(' more')) return undefined;
  return (told.match(QUOTED) ?? []).map((value) => String(parseJson(value)));
}
