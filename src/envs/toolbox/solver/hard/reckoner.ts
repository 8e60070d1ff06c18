/**
 * Reads all the text that a task shows, and gives a function that works the answer out from it. That function leaves
 * out the handling of the mechanism that it is given.
 */
export type Reckoner = (text: string) => (overlooked?: string) => string;

/** What a pattern's groups capture at each match. */
export const linesLike = (text: string, pattern: RegExp): string[][] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1));
