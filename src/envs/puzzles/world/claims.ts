import { stemmer } from 'stemmer';
import { DENIALS, FRAMING, GRAMMAR, NEGATIONS } from '../../../../fixtures/puzzles/plain-words.ts';
import { wordsOf } from './patterns.ts';

const grammar = new Set(wordsOf(GRAMMAR));
const framing = new Set(wordsOf(FRAMING).map(stemmer));
const negations = new Set(wordsOf(NEGATIONS));

const MOST_WORDS_PER_LINK = 8;
const CLAUSE_END = /(?<=[.;:,!?])|(?= (?:but|so|because) )/;

/** A word that says something. `id` is its stem, and differs if the word is negated. */
export interface Claim {
  word: string;
  id: string;
  negated: boolean;
}

/** The id of the claim that all of a clause is false. */
export const DENIAL = 'not so';

export const clausesOf = (text: string): string[] => text.split(CLAUSE_END);

/** A list of keywords has few of the words that hold a sentence together. */
export const isSentence = (words: string[]): boolean =>
  words.length > 2 && words.filter((word) => grammar.has(word)).length * MOST_WORDS_PER_LINK >= words.length;

/**
 * What a text claims, word by word. A negation belongs to the next such word of its clause, and a second differs from a first. One that opens a question,
 * as in "Didn't he cycle?", denies the whole of it, and so does calling it false.
 */
export function claimsOf(text: string): Claim[] {
  return clausesOf(text).flatMap((clause) => {
    const words = wordsOf(clause);
    const isDenied = DENIALS.test(words.join(' ')) || (words[1] === 'not' && grammar.has(words[0] ?? ''));
    const claims: Claim[] = isDenied ? [{ word: 'not', id: DENIAL, negated: true }] : [];
    let [negated, denials] = [false, ''];
    for (const word of words) {
      const stem = stemmer(word);
      if (negations.has(word)) [negated, denials] = [true, `${denials}not `];
      else if (!grammar.has(word) && !framing.has(stem)) {
        claims.push({ word, id: negated ? denials + stem : stem, negated });
        negated = false;
      }
    }
    return negated ? [...claims, { word: 'not', id: `${denials}it`, negated }] : claims;
  });
}
