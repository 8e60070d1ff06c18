import type { Result } from '../core/episode.ts';
import { groupBy } from '../core/group-by.ts';
import {
  asProgress,
  estimate,
  estimateOverall,
  mainScore,
  onlyScored,
  PAPER_MEANS,
  type Estimate,
} from '../core/metrics.ts';
import { mean } from '../core/statistics.ts';
import { AREAS } from '../envs/kit/manifest.ts';
import { lookUpManifest, MANIFESTS } from '../envs/registry.ts';
import { isIndexed, QUICK } from '../packs/catalogue.ts';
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

/** The paper's overall score, if all eight official test sets were played in a way that counts as official. */
export function overallOf(results: Result[], reports: PackReport[]): Estimate | undefined {
  const counted = new Set(reports.filter(({ unofficial }) => !unofficial).map(({ pack }) => pack));
  if (!Object.keys(PAPER_MEANS).every((pack) => counted.has(pack))) return undefined;
  const overall = estimateOverall(results.map(withLabels));
  return overall.score === null ? undefined : overall;
}
