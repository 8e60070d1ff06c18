import { Random } from './random.ts';

export type Interval = [low: number, high: number];

const Z_95 = 1.959964;
/** The normal quantile for a power of 80%. */
const Z_POWER = 0.841621;
const RESAMPLES = 10_000;
/** Beyond this many values the bootstrap is slow, and the normal approximation is as good. */
const MAX_BOOTSTRAPPED = 1000;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

function variance(values: number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

/** The 95% Wilson interval of a success rate over `n` independent tasks. */
export function wilson(rate: number, n: number): Interval {
  const shrink = (Z_95 * Z_95) / n;
  const spread = Z_95 * Math.sqrt((rate * (1 - rate)) / n + shrink / (4 * n));
  const [low, high] = [-spread, spread].map(
    (offset) => (rate + shrink / 2 + offset) / (1 + shrink),
  ) as Interval;
  return [rate === 0 ? 0 : low, rate === 1 ? 1 : high];
}

function normalInterval(groups: number[][], weights: number[]): Interval {
  const weigh = (measure: (values: number[], weight: number) => number): number =>
    sum(groups.map((values, index) => measure(values, weights[index] ?? 0)));
  const centre = weigh((values, weight) => weight * mean(values));
  const spread =
    Z_95 * Math.sqrt(weigh((values, weight) => (weight ** 2 * variance(values)) / values.length));
  const least = weigh((values, weight) => weight * values.reduce((a, b) => Math.min(a, b)));
  const most = weigh((values, weight) => weight * values.reduce((a, b) => Math.max(a, b)));
  return [Math.max(least, centre - spread), Math.min(most, centre + spread)];
}

function meanOfDrawn(values: Float64Array, draws: Uint32Array): number {
  const { length } = values;
  const scale = length / 2 ** 32;
  let total = 0;
  for (let index = 0; index < length; index++)
    total += values[((draws[index] as number) * scale) | 0] as number;
  return total / length;
}

/** Each value keeps its sign if its draw is in the lower half. */
function sumOfFlipped(values: Float64Array, draws: Uint32Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++)
    total += (1 - 2 * ((draws[index] as number) >>> 31)) * (values[index] as number);
  return total;
}

/**
 * A 95% interval for the weighted sum of the groups' means, by resampling within each group. Without weights, it is
 * for the mean of the means. It is `null` if the values do not vary.
 */
export function bootstrap(
  groups: number[][],
  weights = groups.map(() => 1 / groups.length),
): Interval | null {
  if (groups.every((values) => values.every((value) => value === values[0]))) return null;
  if (sum(groups.map(({ length }) => length)) > MAX_BOOTSTRAPPED) return normalInterval(groups, weights);
  const random = new Random('bootstrap');
  // Sorting makes the interval independent of the order in which episodes finished.
  const strata = groups.map((values, index) => ({
    values: Float64Array.from(values).sort(),
    draws: new Uint32Array(values.length),
    weight: weights[index] ?? 0,
  }));
  const totals = new Float64Array(RESAMPLES).map(() => {
    let total = 0;
    for (const { values, draws, weight } of strata) {
      random.fill(draws);
      total += meanOfDrawn(values, draws) * weight;
    }
    return total;
  });
  totals.sort();
  return [totals[RESAMPLES * 0.025] ?? 0, totals[RESAMPLES * 0.975 - 1] ?? 0];
}

/**
 * The exact McNemar test. It gives the two-sided p value when only the first side passed `b` tasks, and only the
 * second passed `c`.
 */
export function mcNemar(b: number, c: number): number {
  const n = b + c;
  // This is computed in logarithms, because 2 to the power of n soon overflows.
  let logTerm = -n * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(b, c); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((n - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

/** The two-sided p value of paired differences, from flipping their signs at random. */
export function signFlipTest(differences: number[]): number {
  const moved = Float64Array.from(differences.filter(Boolean)).sort();
  const observed = Math.abs(sum([...moved])) - 1e-9;
  const rounds = moved.length > MAX_BOOTSTRAPPED ? RESAMPLES / 10 : RESAMPLES;
  const random = new Random('signs');
  const draws = new Uint32Array(moved.length);
  let asLarge = 0;
  for (let round = 0; round < rounds; round++) {
    random.fill(draws);
    if (Math.abs(sumOfFlipped(moved, draws)) >= observed) asLarge++;
  }
  return (asLarge + 1) / (rounds + 1);
}

/**
 * How many paired tasks are needed to detect a true gap of this size with 80% power, if they vary as much as these
 * differences do.
 */
export function tasksToShow(gap: number, differences: number[]): number {
  // If there is no true difference, the standard deviation is the root mean square of the differences. That cannot be
  // smaller than the gap itself.
  const square = Math.max(mean(differences.map((value) => value ** 2)), gap ** 2);
  const spreads = Z_95 * Math.sqrt(square) + Z_POWER * Math.sqrt(square - gap ** 2);
  return Math.ceil((spreads / gap) ** 2);
}

/** C(part, k) / C(n, k): the chance that `k` of `n` trials, drawn without repeats, all come from `part` of them. */
function allFrom(part: number, n: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, part - drawn) / (n - drawn);
  return chance;
}

/** pass^k of a task with `passes` in `n` trials: the chance that all of `k` trials pass. */
export const passAll = (passes: number, n: number, k: number): number => allFrom(passes, n, k);

/** pass@k: the chance that at least one of `k` trials passes. */
export const passAny = (passes: number, n: number, k: number): number => 1 - allFrom(n - passes, n, k);
