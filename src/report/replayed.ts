import { importedOf, type Result } from '../core/episode.ts';
import { count } from '../lib/words.ts';
import { percent } from './describe.ts';

/** Words for what our own worlds made of upstream's logs. */

export const awaitsReplay = (result: Result): boolean =>
  result.score !== null && importedOf(result) !== undefined && !importedOf(result)?.replay;

function scoresDiffer(result: Result): boolean {
  const replay = importedOf(result)?.replay;
  return replay !== undefined && Math.abs(replay.score - (result.score ?? 0)) > 1e-6;
}

/** How an episode's replay differs from its log, if it does. */
export function describeDifference(result: Result): string | undefined {
  const { score = 0, divergedAt } = importedOf(result)?.replay ?? {};
  const differences = [
    divergedAt && `Benchtop's world gives another result at step ${divergedAt}.`,
    scoresDiffer(result) && `The replay scores ${percent(score)}. The logged score stands.`,
  ];
  return differences.filter(Boolean).join(' ') || undefined;
}

export function describeReplays(results: Result[]): string {
  const logged = results.filter((result) => importedOf(result) && result.score !== null);
  const replayed = logged.filter((result) => importedOf(result)?.replay);
  const [scores, any] = [replayed.filter(scoresDiffer), replayed.filter(describeDifference)];
  const found = `Of those, ${scores.length} got another score there, and ${any.length - scores.length} more got another result at some step. The logged scores stand.`;
  return `${replayed.length} of ${count(logged.length, 'scored episode')} were played again in Benchtop's worlds. ${replayed.length > 0 ? found : ''}`.trim();
}
