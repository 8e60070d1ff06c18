import type { Result } from './episode.ts';
import { groupBy } from './group-by.ts';
import { bootstrap, mean, passAll, passAny, sum, wilson, type Interval } from './statistics.ts';
import { isScored } from './status.ts';

export interface Estimate {
  /** From 0 to 1, or `null` if no episode was scored. */
  score: number | null;
  /** A 95% interval, or `null` if the data gives none. */
  interval: Interval | null;
  /** How many episodes were scored. */
  scored: number;
}

/** The chances that at least one (pass@k), and that all (pass^k), of `k` trials of a task pass. */
export interface Repeats {
  k: number;
  any: number;
  all: number;
  /** Present if only some of the tasks have `k` trials: how many do. */
  tasks?: number;
}

/** Each official test set's mean score over the paper's 27 models, in percent. */
export const PAPER_MEANS = {
  'agentbench/os': 10.8,
  'agentbench/db': 13.0,
  'agentbench/kg': 13.9,
  'agentbench/cards': 12.0,
  'agentbench/puzzles': 3.5,
  'agentbench/household': 13.0,
  'agentbench/shop': 30.7,
  'agentbench/browse': 11.6,
};

export const onlyScored = (results: Result[]): Result[] => results.filter(({ status }) => isScored(status));

/** How far an episode got, from 0 to 1. That is its score, or more if the world gives credit for milestones. */
export function progressOf({ score, metrics }: Result): number {
  return Math.max(score ?? 0, metrics?.progress ?? 0);
}

/** The same episodes, scored by how far they got. */
export function asProgress(results: Result[]): Result[] {
  return onlyScored(results).map((result) => {
    const score = progressOf(result);
    return score === result.score ? result : { ...result, score };
  });
}

function trialsByTask(scored: Result[]): Result[][] {
  return [...groupBy(scored, ({ pack, task }) => `${pack} ${task}`).values()];
}

/** For each group that is present, its tasks' scores, averaged over trials. */
function taskScores(scored: Result[]): number[][] {
  const groups = [...groupBy(scored, ({ group }) => group ?? '')].sort(([a], [b]) => a.localeCompare(b));
  return groups.map(([, results]) =>
    trialsByTask(results).map((trials) => mean(trials.map(({ score }) => score ?? 0))),
  );
}

/** A pack's main metric: the mean over the groups present of each group's mean. Unscored episodes are left out. */
export function mainScore(results: Result[]): number | null {
  const groups = taskScores(onlyScored(results));
  return groups.length > 0 ? mean(groups.map(mean)) : null;
}

/** A pack's main metric with its interval. With `partOf`, it is the mean of each part's main metric. */
export function estimate(results: Result[], partOf: (result: Result) => string = () => ''): Estimate {
  const scored = onlyScored(results);
  if (scored.length === 0) return { score: null, interval: null, scored: 0 };
  const parts = [...groupBy(scored, partOf)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, members]) => taskScores(members));
  const groups = parts.flat();
  const weights = parts.flatMap((own) => own.map(() => 1 / (parts.length * own.length)));

  const score = mean(parts.map((own) => mean(own.map(mean))));
  const passOrFail = groups.every((values) => values.every((value) => value === 0 || value === 1));
  // Groups of unequal size give their tasks unequal weights, which lowers the effective sample size. With equal
  // groups this is simply the number of tasks.
  const effectiveTasks = 1 / sum(groups.map(({ length }, index) => (weights[index] ?? 0) ** 2 / length));
  // A bootstrap finds no variation within a group of one task, and would give too narrow an interval. Wilson's is
  // used instead.
  const strata = groups.some(({ length }) => length < 2) && groups.length > 1 ? undefined : groups;
  const interval = passOrFail || !strata ? wilson(score, effectiveTasks) : bootstrap(strata, weights);
  return { score, interval, scored: scored.length };
}

/**
 * pass@k and pass^k for k = 1, 2, 3, 4, 8 and so on, each over the tasks with at least k scored trials. The list is empty
 * if no task has two trials. It is empty too if trials learnt from earlier ones: the estimates need independent
 * trials, and those that learnt nothing are no fair sample, because they follow only passes.
 */
export function repeats(results: Result[]): Repeats[] {
  const tasks = trialsByTask(onlyScored(results)).map((trials) => ({
    n: trials.length,
    passes: trials.filter(({ score }) => score === 1).length,
  }));
  const most = tasks.reduce((most, { n }) => Math.max(most, n), 0);
  if (most < 2 || results.some(({ informed }) => informed)) return [];
  const powers = Array.from({ length: Math.ceil(Math.log2(most)) }, (_, power) => 2 ** power);
  const sizes = [...powers, 3].filter((k) => k < most).sort((a, b) => a - b);
  return [...sizes, most].map((k) => {
    const enough = tasks.filter(({ n }) => n >= k);
    const [any, all] = [passAny, passAll].map((chance) =>
      mean(enough.map(({ passes, n }) => chance(passes, n, k))),
    ) as [number, number];
    return { k, any, all, ...(enough.length < tasks.length && { tasks: enough.length }) };
  });
}

/**
 * The paper's weighted score, scaled so that the paper's average model gets 1. It needs all eight official test sets.
 */
export function overallScore(scores: Map<string, number | null>): number | null {
  const ratios = Object.entries(PAPER_MEANS).map(
    ([pack, average]) => ((scores.get(pack) ?? NaN) * 100) / average,
  );
  return ratios.some(Number.isNaN) ? null : mean(ratios);
}

/** The overall score with its interval, from the results of all eight official test sets. */
export function estimateOverall(results: Result[]): Estimate {
  const packs = Object.entries(PAPER_MEANS).map(([id, average]) => {
    const scored = onlyScored(results.filter(({ pack }) => pack === id));
    return { id, scored, groups: taskScores(scored), average };
  });
  const score = overallScore(new Map(packs.map(({ id, scored }) => [id, mainScore(scored)])));
  if (score === null) return { score, interval: null, scored: 0 };
  const weights = packs.flatMap(({ groups, average }) =>
    groups.map(() => 100 / (average * packs.length * groups.length)),
  );
  const groups = packs.flatMap((pack) => pack.groups);
  return {
    score,
    interval: bootstrap(groups, weights),
    scored: sum(packs.map(({ scored }) => scored.length)),
  };
}
