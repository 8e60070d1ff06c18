import { Random } from './random.ts';

export type Interval = [low: number, high: number];

const Z_95 = 1.959964;
const RESAMPLES = 10_000;
/** Beyond this many values the bootstrap is slow, and the normal approximation is as good. */
const MAX_BOOTSTRAPPED = 1000;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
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

function normalInterval(groups: number[][]): Interval {
  const variances = groups.map((values) => {
    const centre = mean(values);
    return mean(values.map((value) => (value - centre) ** 2)) / values.length;
  });
  const centre = mean(groups.map(mean));
  const spread = Z_95 * Math.sqrt(mean(variances) / groups.length);
  return [Math.max(0, centre - spread), Math.min(1, centre + spread)];
}

/** A 95% interval for the mean of the groups' means, resampling within each group. None if nothing varies. */
export function bootstrap(groups: number[][]): Interval | null {
  if (groups.every((values) => values.every((value) => value === values[0]))) return null;
  if (groups.flat().length > MAX_BOOTSTRAPPED) return normalInterval(groups);
  const random = new Random('bootstrap');
  const resample = (values: number[]): number => {
    let total = 0;
    for (let draw = 0; draw < values.length; draw++) total += random.pick(values);
    return total / values.length;
  };
  // Sorting makes the interval independent of the order in which episodes finished.
  const sorted = groups.map((values) => values.toSorted((a, b) => a - b));
  const means = Float64Array.from({ length: RESAMPLES }, () => mean(sorted.map(resample))).sort();
  return [means[RESAMPLES * 0.025] ?? 0, means[RESAMPLES * 0.975 - 1] ?? 0];
}
