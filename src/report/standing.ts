import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import {
  asProgress,
  estimate,
  estimateOverall,
  mainScore,
  onlyScored,
  type Estimate,
} from '../core/metrics.ts';
import type { PackInfo } from '../core/pack.ts';
import { mean } from '../core/statistics.ts';
import { AREAS } from '../envs/kit/manifest.ts';
import { lookUpManifest, MANIFESTS } from '../envs/registry.ts';
import { listed } from '../lib/listed.ts';
import { isIndexed, QUICK } from '../packs/catalogue.ts';
import { isPaperSet, PAPER_SETS } from '../packs/paper.ts';
import { withLabels, type PackReport } from './report.ts';

/** The mean over environments of a model's scores on built-in tasks. */
export interface Index extends Estimate {
  /** Whether it comes from the quick pack, whose limits are tighter. */
  quick: boolean;
  /** How many environments it covers. */
  environments: number;
  progress: number | null;
  areas: Record<string, Estimate>;
}

export function byArea<T>(items: T[], envOf: (item: T) => string): [string, T[]][] {
  const groups = groupBy(items, (item) => lookUpManifest(envOf(item))?.area ?? 'work');
  return [...groups].sort(([a], [b]) => AREAS.indexOf(a) - AREAS.indexOf(b));
}

/** In the registry's order. */
export function byEnvironment(results: Result[]): [string, Result[]][] {
  const place = (env: string): number => MANIFESTS.findIndex(({ id }) => id === env);
  return [...groupBy(results, ({ env }) => env)].sort(([a], [b]) => place(a) - place(b));
}

/** The index of the whole built-in packs of levels 1 to 3 among some results, or else of the quick pack. */
export function indexOf(results: Result[]): Index | undefined {
  const scored = onlyScored(results);
  const whole = scored.filter(({ pack }) => isIndexed(pack));
  const chosen = whole.length > 0 ? whole : scored.filter(({ pack }) => pack === QUICK.id);
  if (chosen.length === 0) return undefined;
  const envOf = ({ env }: Result): string => env;
  return {
    ...estimate(chosen, envOf),
    quick: whole.length === 0,
    environments: byEnvironment(chosen).length,
    progress: mean(byEnvironment(chosen).map(([, own]) => mainScore(asProgress(own)) ?? 0)),
    areas: Object.fromEntries(byArea(chosen, envOf).map(([area, some]) => [area, estimate(some, envOf)])),
  };
}

/** What keeps one of the paper's sets from counting in the overall score. A task that no engine can host does not. */
export function lackOf(
  { id, tasks }: PackInfo,
  results: Result[],
  reports: PackReport[],
): string | undefined {
  const own = results.filter(({ pack }) => pack === id);
  if (own.length === 0) return 'not played';
  const done = own.filter(({ score, status }) => score !== null || status === 'unsupported');
  const whole = new Set(done.map(({ task }) => task)).size;
  if (whole < tasks) return `${whole} of its ${tasks} tasks done`;
  const report = reports.find(({ pack }) => pack === id);
  if (report?.score === null) return 'no task could be hosted';
  return report?.unofficial ? 'not played under the official conditions' : undefined;
}

/** What the paper's overall score still lacks, as a phrase for each set. */
export function overallLacks(results: Result[], reports: PackReport[]): string[] {
  return PAPER_SETS.flatMap((set) => {
    const lack = lackOf(set, results, reports);
    return lack ? `${set.id} (${lack})` : [];
  });
}

export const describeLacks = (lacks: string[]): string =>
  `There is no overall score, as it needs all eight test sets, whole. It lacks ${listed(lacks)}.`;

/** Whether results are of several of the paper's sets, so that an overall score may be expected of them. */
export const aimsAtPaper = (reports: PackReport[]): boolean =>
  reports.filter(({ pack }) => isPaperSet(pack)).length > 1;

/** The paper's overall score, if all eight official test sets were played whole, in a way that counts as official. */
export function overallOf(results: Result[], reports: PackReport[]): Estimate | undefined {
  return overallLacks(results, reports).length > 0 ? undefined : estimateOverall(results.map(withLabels));
}
