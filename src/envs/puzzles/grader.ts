import { count, shorten } from '../../lib/words.ts';
import { progress } from '../kit/progress.ts';
import type { Verdict } from '../kit/verdict.ts';
import { keysOf, type Round } from './scene.ts';
import type { PuzzleTask } from './task.ts';
import { ROUNDS } from './world/host.ts';

const LONGEST_POINT = 200;

/** The score is the share of key points found. A round has a `key` only if it was the first to find that point. */
export function grade({ keys, blankLines, offline }: PuzzleTask, rounds: Round[]): Verdict {
  const points = keys.length + blankLines;
  const finds = rounds.flatMap((round, index) => keysOf(round).map((key) => ({ key, round: index + 1 })));
  const found = keys.map((_, point) => finds.some(({ key }) => key === point));
  const missed = keys.filter((_, point) => !found[point]);
  // Upstream counts a game as finished in the round that finds half of the key points.
  const halfway = finds[Math.ceil(points / 2) - 1]?.round ?? ROUNDS;
  const tally = (...verdicts: Round['verdict'][]): number =>
    rounds.filter(({ verdict }) => verdicts.includes(verdict)).length;

  const reason = [
    `Found ${finds.length} of ${count(keys.length, 'key point')}.`,
    missed.length > 0 &&
      `The first one that was missed is “${shorten(missed[0] ?? '', LONGEST_POINT).replace(/[.。]$/, '')}”.`,
    missed.length > 0 &&
      tally('unknown') > 0 &&
      `The host did not understand ${count(tally('unknown'), 'question')}.`,
  ];
  const milestones = [tally('yes', 'no', 'irrelevant') > 0, tally('yes') > 0, ...found];
  return {
    score: finds.length / points,
    reason: reason.filter(Boolean).join(' '),
    metrics: {
      ...(offline && { progress: progress(missed.length === 0, milestones) }),
      accuracy: tally('yes') / ROUNDS,
      relevance: tally('yes', 'no') / ROUNDS,
      efficiency: Math.max(0, 1 - halfway / ROUNDS),
      ...(offline && rounds.length > 0 && { unmatched: tally('unknown') / rounds.length }),
    },
  };
}
