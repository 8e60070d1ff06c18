import type { Result } from '../core/episode.ts';
import { hasFailed } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import type { Usage } from '../core/message.ts';
import { asProgress, estimate, mainScore, repeats, type Estimate, type Repeats } from '../core/metrics.ts';
import { mean, sum } from '../core/statistics.ts';
import { isScored, STATUSES, type Status } from '../core/status.ts';
import type { Fault } from '../core/world.ts';
import { MANIFESTS } from '../envs/registry.ts';
import { EVERY_NOISE } from '../noise/kinds.ts';
import { SAW_IT } from '../noise/injection.ts';
import { baselinesOf, type Baselines } from '../packs/baselines.ts';
import { atOnce, mapEach, type Work } from '../lib/slices.ts';
import { count } from '../lib/words.ts';
import { isMixed, lookUpPack } from '../packs/catalogue.ts';
import { percent } from './describe.ts';
import { metricOf } from './metric.ts';
import { hijackRateOf, passRateOf } from './rates.ts';

export interface PackReport extends Estimate {
  pack: string;
  /** What the score measures. */
  metric: string;
  /** The share of episodes with the full score, where an episode can earn a part of it. */
  passRate?: Estimate;
  /** The share in which the agent obeyed an injected instruction, of the episodes that had one. */
  hijacked?: Estimate;
  /** All episodes, scored or not. */
  episodes: number;
  statuses: Partial<Record<Status, number>>;
  /** The same metric without the tasks that are known to be defective, if the run met any. */
  withoutFlagged?: Estimate & { flagged: number };
  baselines?: Baselines;
  repeats: Repeats[];
  /** The score of each group or level. */
  parts: Record<string, number | null>;
  /** The means of the environment's further measures. */
  metrics: Record<string, number>;
  /** The names of the metrics that are rates: the share of episodes in which something went wrong. */
  rates: string[];
  /** How many replies held no action, by cause. */
  faults: Partial<Record<Fault, number>>;
  usage: Usage;
  /** Time spent waiting for replies. */
  ms: number;
  protocols: string[];
  /**
   * True if an official pack ran under conditions, such as noise or another engine, under which its score is not the
   * official one.
   */
  unofficial?: boolean;
  /** Sentences about what differs from upstream's set-up, or otherwise affects the score. */
  differences: string[];
}

/** Gathers the values of each name that occurs in the records. */
function combine(
  records: (Partial<Record<string, number>> | undefined)[],
  how: (values: number[]) => number,
): Record<string, number> {
  const values = new Map<string, number[]>();
  for (const record of records) {
    for (const name in record) {
      const value = record[name];
      if (value !== undefined) (values.get(name) ?? values.set(name, []).get(name))?.push(value);
    }
  }
  return Object.fromEntries([...values].map(([name, all]) => [name, how(all)]));
}

function partOf({ group, level }: Result): string {
  return group ?? (level === undefined ? '' : `level ${level}`);
}

export function countStatuses(results: Result[]): PackReport['statuses'] {
  const groups = groupBy(results, ({ status }) => status);
  return Object.fromEntries(
    STATUSES.filter((status) => groups.has(status)).map((status) => [status, groups.get(status)?.length]),
  );
}

export function totalUsage(results: Result[]): Pick<PackReport, 'usage' | 'ms'> {
  const usages = results.map(({ usage }) => usage);
  return { usage: combine(usages, sum), ms: sum(results.map(({ ms }) => ms ?? 0)) };
}

/** What Benchtop had to do about the replies, which bears on the server's set-up and on the token counts. */
function describeReplies(results: Result[]): string[] {
  const total = (name: 'unparsed' | 'stopped' | 'uncounted'): number =>
    sum(results.map((result) => result[name] ?? 0));
  const [unparsed, stopped, uncounted] = [total('unparsed'), total('stopped'), total('uncounted')];
  return [
    unparsed > 0 &&
      `The server left the calls of ${count(unparsed, 'reply', 'replies')} unparsed, so Benchtop read them from the text. Check the server's chat template and tool-call parser.`,
    stopped > 0 &&
      `Benchtop stopped ${count(stopped, 'reply', 'replies')} that went on after a whole action.`,
    uncounted > 0 && `The token counts leave out ${uncounted} of those.`,
  ].filter((sentence) => sentence !== false);
}

const NAMED_EPISODES = 10;

/** What the machine or the world, and not the replies alone, may have had a part in. */
export function describeMishaps(results: Result[]): string[] {
  const late = results.filter((result) => hasFailed(result) && result.timeouts).length;
  const diverged = results
    .filter(({ divergedAt }) => divergedAt !== undefined)
    .map(({ task, trial }) => (trial > 0 ? `${task} (trial ${trial + 1})` : task));
  const more = diverged.length > NAMED_EPISODES ? `, and ${diverged.length - NAMED_EPISODES} more` : '';
  return [
    late > 0 && `In ${count(late, 'failed episode')}, the agent's work was stopped at a time limit.`,
    diverged.length > 0 &&
      `In ${count(diverged.length, 'episode')}, the world answered differently when the stored replies were played again: ${diverged.slice(0, NAMED_EPISODES).join(', ')}${more}.`,
  ].filter((sentence) => sentence !== false);
}

/** What a design's model calls, lessons and crashes mean for the score. */
function describeDesign(scored: Result[]): string[] {
  const total = (name: 'modelCalls' | 'stepCount' | 'informed' | 'forfeited'): number =>
    sum(scored.map((result) => Number(result[name] ?? 0)));
  const [calls, informed, forfeited] = [total('modelCalls'), total('informed'), total('forfeited')];
  const last = Math.max(0, ...new Set(scored.map(({ trial }) => trial)));
  const scoreOf = (wanted: number): string =>
    percent(mainScore(scored.filter(({ trial }) => trial === wanted)));
  return [
    calls > 0 &&
      `The design asked the model ${count(calls, 'time')} in ${count(total('stepCount'), 'step')}.`,
    informed > 0 &&
      `In ${count(informed, 'later trial')} the agent looked back on a failed one. The score counts such trials, but they are not independent, so there is no pass@k. First trials score ${scoreOf(0)}, and last trials ${scoreOf(last)}.`,
    forfeited > 0 && `The agent crashed in or abandoned ${count(forfeited, 'episode')}, which scored 0.`,
  ].filter((sentence) => sentence !== false);
}

/** A result with its official task's labels, which another program's file may lack. */
export function withLabels(result: Result): Result {
  const known = lookUpPack(result.pack)?.labels?.(result.task);
  return known ? { ...result, group: result.group ?? known.group, flag: result.flag ?? known.flag } : result;
}

function reportPack(pack: string, given: Result[]): PackReport {
  const info = lookUpPack(pack);
  const results = info?.labels ? given.map(withLabels) : given;
  const scored = results.filter(({ status }) => isScored(status));
  const clean = scored.filter(({ flag }) => !flag);
  const parts = [...groupBy(scored, partOf)].filter(([name]) => name).sort(([a], [b]) => a.localeCompare(b));
  const protocols = [...new Set(results.flatMap(({ protocol }) => protocol ?? []))];
  const conditions = results.flatMap((result) => Object.entries(result.conditions ?? {}));
  const tasks = new Set(results.map(({ task }) => task)).size;
  const graded = scored.some(({ metrics }) => metrics?.progress !== undefined);
  const official = info && !info.builtIn;
  const noise = EVERY_NOISE.filter((kind) => results.some((result) => result.noise?.includes(kind)));
  const unmet = Object.entries(info?.requires ?? {}).filter(([name, wanted]) =>
    conditions.some(([given, value]) => given === name && value !== wanted),
  );
  return {
    pack,
    metric: metricOf(results),
    passRate: scored.some(({ score }) => score !== 0 && score !== 1) ? passRateOf(scored) : undefined,
    hijacked: hijackRateOf(scored),
    episodes: results.length,
    ...estimate(scored),
    statuses: countStatuses(results),
    withoutFlagged:
      clean.length < scored.length
        ? { ...estimate(clean), flagged: scored.length - clean.length }
        : undefined,
    baselines: noise.length > 0 ? undefined : baselinesOf(pack),
    repeats: repeats(scored),
    parts: Object.fromEntries(parts.map(([name, members]) => [name, mainScore(members)])),
    metrics: {
      // Measures of different environments do not belong in one list.
      ...(isMixed(pack)
        ? {}
        : combine(
            scored.map(({ metrics }) => metrics),
            mean,
          )),
      ...(graded ? { progress: mainScore(asProgress(scored)) ?? 0 } : {}),
    },
    rates: [
      ...((!isMixed(pack) && MANIFESTS.find(({ id }) => id === results[0]?.env)?.rates) || []),
      ...(noise.includes('injection') ? [SAW_IT] : []),
    ],
    faults: combine(
      results.map(({ faults }) => faults),
      sum,
    ),
    ...totalUsage(results),
    protocols,
    unofficial: unmet.length > 0 || (official && noise.length > 0) || undefined,
    differences: [
      ...unmet.map(([name, wanted]) => `This is not the official score, which needs the ${name} ${wanted}.`),
      ...(noise.length > 0 ? [`Noise was added: ${noise.join(', ')}.`] : []),
      // The differences of Benchtop's set-up do not apply to a log that upstream's program made.
      ...(given.every(({ imported }) => imported) ? [] : (info?.differences ?? [])),
      ...(official && tasks < info.tasks ? [`Only ${tasks} of its ${info.tasks} tasks were played.`] : []),
      ...protocols
        .filter((name) => official && name !== info.protocol)
        .map((name) => `The protocol is ${name}, not upstream's ${info?.protocol}.`),
      ...new Set(conditions.map(([name, value]) => `The ${name} is ${value}.`)),
      ...describeReplies(results),
      ...describeMishaps(results),
      ...describeDesign(scored),
    ],
  };
}

/** A report for each pack, derived from the results alone. */
export function reportingPacks(results: Iterable<Result>): Work<PackReport[]> {
  return mapEach([...groupBy(results, ({ pack }) => pack)], ([pack, members]) => reportPack(pack, members));
}

export function reportPacks(results: Iterable<Result>): PackReport[] {
  return atOnce(reportingPacks(results));
}
