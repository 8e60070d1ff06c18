import { stemmer } from 'stemmer';
import { TOPICS } from '../../../../fixtures/puzzles/topics.ts';

const WORD = /[\p{L}\p{N}]+/gu;

export function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\bcan['’]t\b/g, 'cannot')
      .replace(/\bwon['’]t\b/g, 'will not')
      .replace(/n['’]t\b/g, ' not')
      .match(WORD) ?? []
  );
}

/** Words as stems between spaces, so that finding a phrase is finding a substring. */
export function stemsOf(words: string[]): string {
  return ` ${words.map((word) => stemmer(word)).join(' ')} `;
}

const spellOut = (concept: string): string[] =>
  concept
    .split('|')
    .flatMap((phrase) => (phrase.startsWith('@') ? (TOPICS[phrase.slice(1)]?.[1].split('|') ?? []) : phrase));

const conceptsOf = (pattern: string): string[] => pattern.split('+').map((concept) => concept.trim());

/** Every word and phrase that a pattern names. */
export const phrasesIn = (pattern: string): string[] => conceptsOf(pattern).flatMap(spellOut);

const phrasesByConcept = new Map<string, string[]>();

function phrasesOf(concept: string): string[] {
  const phrases =
    phrasesByConcept.get(concept) ?? spellOut(concept).map((phrase) => stemsOf(wordsOf(phrase)));
  phrasesByConcept.set(concept, phrases);
  return phrases;
}

/** How many concepts a pattern has, if a question has them all. Otherwise 0. */
export function matchPattern(pattern: string, stems: string): number {
  const concepts = conceptsOf(pattern);
  return concepts.every((concept) => phrasesOf(concept).some((phrase) => stems.includes(phrase)))
    ? concepts.length
    : 0;
}
