import { count } from '../lib/words.ts';
import type { Result } from '../core/episode.ts';
import type { Estimate, Repeats } from '../core/metrics.ts';
import type { ModelInfo } from '../core/model.ts';
import type { Paired } from '../core/paired.ts';
import type { Interval } from '../core/statistics.ts';
import type { Status } from '../core/status.ts';
import type { Fault } from '../core/world.ts';
import type { Baselines } from '../packs/baselines.ts';
import type { LevelRate } from './rates.ts';
import type { PackReport } from './report.ts';

/** Words for results, the same on the page and in the launcher. */

export const STATUS_MEANINGS: Record<Status, string> = {
  completed: 'The agent finished, rightly or wrongly.',
  'context-limit': "The conversation outgrew the model's context.",
  'invalid-format': 'A reply was not in the required form.',
  'invalid-action':
    'A rule ended the episode early, such as a limit on repeated or refused actions, or the agent broke off.',
  'task-limit': 'The agent ran out of steps.',
  error: 'Something other than the agent failed. Not scored.',
  unsupported: 'This task cannot be hosted or graded here. Not scored.',
  cancelled: 'Stopped before its end. Not scored.',
};

/** What a status means for one episode. */
export function describeStatus({ status, gaveUp, forfeited }: Result): string {
  if (gaveUp) return "The world's rules count giving up in this way.";
  if (forfeited) return 'The agent crashed, or abandoned the task.';
  if (status === 'invalid-action') return "One of the world's rules ended the episode early.";
  return STATUS_MEANINGS[status];
}

export const FAULT_MEANINGS: Record<Fault, string> = {
  format: 'not in the required form',
  empty: 'empty',
  cut: 'cut off at the token limit (raise it)',
  'cut-thinking': 'out of tokens while thinking (switch thinking on with a larger budget)',
  filtered: "withheld by the provider's content filter",
  refused: 'marked as a refusal',
};

export function percent(score: number | null): string {
  return score === null ? 'no score' : `${(score * 100).toFixed(1)}%`;
}

export function describeInterval({ interval, scored }: Estimate): string {
  const range = interval?.map((end) => (end * 100).toFixed(1)).join(' to ');
  return `${range ? `95% interval ${range}, ` : ''}n = ${scored}`;
}

export function describeBaselines({ noop, random, trick }: Baselines): string {
  const others = Object.entries({ 'random moves': random, 'a cheap trick': trick }).flatMap(
    ([name, score]) => (score === undefined ? [] : `${name} ${percent(score)}`),
  );
  return `${[`doing nothing scores ${percent(noop)}`, ...others].join(', ')}, on the whole pack`;
}

/** The rates that stand beside a pack's score, each with its name. */
export function ratesOf({ passRate, hijacked }: PackReport): [name: string, rate: Estimate][] {
  return Object.entries({ 'passed in full': passRate, hijacked }).filter(
    (entry): entry is [string, Estimate] => !!entry[1],
  );
}

export const describeRate = ([name, rate]: [string, Estimate]): string =>
  `${percent(rate.score)} ${name} (${describeInterval(rate)})`;

/** The further measures of a pack, without those that `ratesOf` gives. */
export const measuresOf = ({ metrics, passRate }: PackReport): [string, number][] =>
  Object.entries(metrics).filter(([name]) => name !== 'hijacked' && !(passRate && name === 'success'));

export const describeLevels = (levels: LevelRate[]): string =>
  `Pass rate by level: ${levels.map(({ level, score, scored }) => `${level}: ${percent(score)} of ${scored}`).join(', ')}`;

export function describeRepeats({ k, any, all, tasks }: Repeats): string {
  const some = tasks ? ` (on the ${count(tasks, 'task')} with ${k} trials or more)` : '';
  return `pass@${k} ${percent(any)}, pass^${k} ${percent(all)}${some}`;
}

/** A difference between scores, in percentage points. */
export function points(difference: number): string {
  const size = Math.abs(difference * 100).toFixed(1);
  return Number(size) === 0 ? size : `${difference < 0 ? '−' : '+'}${size}`;
}

export const describeRange = (interval: Interval): string => interval.map(points).join(' to ');

export const describeP = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

/** The figures behind a paired verdict. */
export function describePaired({ difference, interval, tasks, wins, test, p }: Paired): string {
  const range = interval ? ` (95% interval ${describeRange(interval)})` : '';
  return (
    `${points(difference)} points${range} on ${count(tasks, 'shared task')}: better on ${wins[0]}, ` +
    `worse on ${wins[1]}. ${test === 'McNemar' ? 'Exact McNemar' : 'Sign-flip'} test, ${describeP(p)}.`
  );
}

export function describeShortage({ tasks, gap }: NonNullable<Paired['more']>): string {
  return `About ${count(tasks, 'more task')} would settle it, if the true gap is ${(gap * 100).toFixed(0)} points.`;
}

export function describeInfo({
  runtime,
  model,
  quantisation,
  device,
  digest,
  context,
  loadMs,
}: ModelInfo = {}): string[] {
  return [
    runtime,
    model,
    quantisation,
    device && `on the ${device}`,
    digest && `digest ${digest.replace(/^sha256:/, '').slice(0, 12)}`,
    context && `context ${context.toLocaleString('en')}`,
    loadMs && `loaded in ${(loadMs / 1000).toFixed(1)} s`,
  ].filter((fact) => typeof fact === 'string');
}

/** Tokens and speed, as far as the back end counted them. The time includes reading the prompt. */
export function describeUsage({
  usage: { input, output } = {},
  ms,
}: Partial<Pick<PackReport, 'usage' | 'ms'>>): string[] {
  return [
    input !== undefined && `${input.toLocaleString('en')} tokens in`,
    output !== undefined && `${output.toLocaleString('en')} out`,
    output && ms && `${((output / ms) * 1000).toFixed(1)} tokens/s`,
  ].filter((fact) => typeof fact === 'string');
}
