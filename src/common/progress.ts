/**
 * The share of an episode's milestones that were reached, for `metrics.progress`. Passing is the last milestone,
 * and counts for all of them.
 */
export function progress(passed: boolean, milestones: boolean[]): number {
  return passed ? 1 : milestones.filter(Boolean).length / (milestones.length + 1);
}

/** Whether some short text holds each value as a word of its own. A dump of everything shows nothing. */
export function showsAll(text: string, values: string[]): boolean {
  const spaced = (words: string): string => ` ${words.replace(/[\s'"(),[\]]+/g, ' ').trim()} `;
  const room = 200 + 2 * values.join().length;
  return text.length <= room && values.every((value) => spaced(text).includes(spaced(value)));
}
