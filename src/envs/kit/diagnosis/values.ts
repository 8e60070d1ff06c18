/** Whether a result shows the values of an answer. Case, quotes, brackets and the writing of numbers do not matter. */

const NUMBER = /^-?\d+(?:\.\d+)?$/;
/** A text longer than this, and than twice an answer, holds so much that finding the answer in it says little. */
const ROOM = 200;
const FEW = 3;
const ALIKE = 0.8;

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replace(/(?<=\d),(?=\d{3}\b)/g, '');
  return plain.match(/(?<![\p{L}\p{N}])-\d+(?:\.\d+)?|\d+\.\d+|[\p{L}\p{N}]+/gu) ?? [];
}

/** A number also matches one that it is a rounding of. */
function isSame(given: string, shown: string, rounds: boolean): boolean {
  if (!NUMBER.test(given) || !NUMBER.test(shown)) return given === shown;
  const unit = rounds ? 10 ** -(given.split('.')[1]?.length ?? 0) : 1e-9;
  return Math.abs(Number(given) - Number(shown)) < unit * 0.999;
}

/** Whether a text has each of the values. With `rounds`, a value may be rounded. */
export function shows(text: string, values: string[], rounds = false): boolean {
  const words = wordsOf(text);
  const has = (wanted: string[]): boolean =>
    wanted.length > 0 &&
    words.some((_, at) => wanted.every((word, offset) => isSame(word, words[at + offset] ?? '', rounds)));
  return values.length > 0 && values.every((value) => has(wordsOf(value.slice(0, 1000))));
}

/** Whether a text has the values and nothing else. */
export const showsOnly = (text: string, values: string[]): boolean =>
  shows(text, values) && new Set(wordsOf(text)).size <= new Set(values.flatMap(wordsOf)).size;

/** Whether a text is short and has the values. A number that stands among many others may be there by chance. */
export function showsPlainly(text: string, values: string[]): boolean {
  if (text.length > ROOM + 2 * values.join().length || !shows(text, values)) return false;
  const numbers = wordsOf(text).filter((word) => NUMBER.test(word));
  return !values.every((value) => NUMBER.test(value)) || numbers.length <= values.length + FEW;
}

/** Whether a sentence holds all that a short result showed. */
export const retells = (answer: string, text: string): boolean =>
  text.length <= ROOM && shows(answer, wordsOf(text));

export const isEmpty = (text: string): boolean =>
  wordsOf(text).every((word) => word === 'none' || word === 'null');

const NOTHING = /^\W*(?:0(?:\.0+)?|none|null|n\/a|unknown|nothing)\W*$|\b(?:no|not|none|never)\b/i;

/** Whether an answer says that there is nothing, as a faithful report of an empty result would. */
export const saysNothingFound = (answer: string): boolean => !answer.trim() || NOTHING.test(answer);

/** Whether two short texts share most of their words. Chinese is compared by character. */
export function areAlike(one: string, other: string): boolean {
  const [a, b] = [one, other].map(
    (text) => new Set(wordsOf(text.slice(0, 300).replace(/\p{Script=Han}/gu, ' $& '))),
  ) as [Set<string>, Set<string>];
  return [...a].filter((word) => b.has(word)).length >= ALIKE * Math.max(a.size, b.size);
}
