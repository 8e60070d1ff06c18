/** Whether the solver is to deal with a mechanism, or to overlook it. */
export type Handles = (mechanism: string) => boolean;

/** What a pattern's groups capture at each match. */
export const linesLike = (text: string, pattern: RegExp): string[][] =>
  [...text.matchAll(pattern)].map((match) => match.slice(1));
