import { parseJson } from '../../../core/json.ts';
import { readNumber } from '../../../lib/csv/numbers.ts';
import { expectedOf, matches } from '../grader/check.ts';
import { UNITS, type ExactCheck } from '../task.ts';
import { quoteLongNumbers } from './long-numbers.ts';

/** A float holds this many digits. A longer number is compared as text. */
const MAX_DIGITS = 15;

function checkFor(reference: string): ExactCheck {
  const list = parseJson(quoteLongNumbers(reference));
  if (Array.isArray(list) && list.length > 0 && list.every((item) => typeof item !== 'object'))
    return { type: 'list', items: list.map((item) => [String(item)]) };
  const number = /^[-$€£¥]*[\d.,]+%?$/.test(reference) ? readNumber(reference, '.') : undefined;
  const unit = UNITS.find((sign) => reference.includes(sign));
  if (number !== undefined && number.replace(/\D/g, '').length <= MAX_DIGITS)
    return { type: 'number', value: Number(number), tolerance: 0, ...(unit && { unit }) };
  return { type: 'text', aliases: [reference] };
}

/** The check that a program makes in place of a judge, unless it could not tell this answer from none. */
export function exactCheck(reference?: string): ExactCheck | undefined {
  if (!reference || reference.includes('\n')) return undefined;
  const check = checkFor(reference);
  return [reference, expectedOf(check)].every((right) => matches(check, right)) && !matches(check, '')
    ? check
    : undefined;
}
