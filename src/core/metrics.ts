import type { Result } from './episode.ts';
import { groupBy } from './group-by.ts';
import { bootstrap, mean, wilson, type Interval } from './statistics.ts';
import { isScored } from './status.ts';

export interface Estimate {
  /** From 0 to 1, or `null` if no episode was scored. */
  score: number | null;
  /** A 95% interval, or `null` if the data gives none. */
  interval: Interval | null;
  /** How many episodes were scored. */
  scored: number;
}

/** Each official test set's mean score over the paper's 27 models, in percent. */
const PAPER_MEANS = {
  'agentbench/os': 10.8,
  'agentbench/db': 13.0,
  'agentbench/kg': 13.9,
  'agentbench/cards': 12.0,
  'agentbench/puzzles': 3.5,
  'agentbench/household': 13.0,
  'agentbench/shop': 30.7,
  'agentbench/browse': 11.6,
};

/** For each group that is present, its tasks' scores, averaged over trials. */
function taskScores(scored: Result[]): number[][] {
  const groups = [...groupBy(scored, ({ group }) => group ?? '')].sort(([a], [b]) => a.localeCompare(b));
  return groups.map(([, results]) =>
    [...groupBy(results, ({ task }) => task).values()].map((trials) =>
      mean(trials.map(({ score }) => score ?? 0)),
    ),
  );
}

/** A pack's main metric: the mean over the groups present of each group's mean. Unscored episodes are left out. */
export function mainScore(results: Result[]): number | null {
  const groups = taskScores(results.filter(({ status }) => isScored(status)));
  return groups.length > 0 ? mean(groups.map(mean)) : null;
}

export function estimate(results: Result[]): Estimate {
  const scored = results.filter(({ status }) => isScored(status));
  const score = mainScore(scored);
  if (score === null) return { score, interval: null, scored: 0 };

  const groups = taskScores(scored);
  const passOrFail = groups.flat().every((value) => value === 0 || value === 1);
  // Groups of unequal size weigh their tasks unequally, which counts as fewer tasks. Equal groups give plain n.
  const effectiveTasks = groups.length / mean(groups.map((values) => 1 / values.length));
  return {
    score,
    interval: passOrFail ? wilson(score, effectiveTasks) : bootstrap(groups),
    scored: scored.length,
  };
}

/** The paper's weighted score, on which its average model has 1. It needs all eight official test sets. */
export function overallScore(scores: Map<string, number | null>): number | null {
  const ratios = Object.entries(PAPER_MEANS).map(
    ([pack, average]) => ((scores.get(pack) ?? NaN) * 100) / average,
  );
  return ratios.some(Number.isNaN) ? null : mean(ratios);
}
