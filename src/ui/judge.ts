import type { Result } from '../core/episode.ts';

/** An episode's result in a word, and the colour that goes with it. */
export function judge({ score }: Pick<Result, 'score'>): { word: string; tone: string } {
  if (score === null) return { word: 'Not scored', tone: '' };
  if (score === 1) return { word: 'Passed', tone: 'good' };
  return score === 0 ? { word: 'Failed', tone: 'bad' } : { word: `Scored ${score.toFixed(2)}`, tone: 'warn' };
}
