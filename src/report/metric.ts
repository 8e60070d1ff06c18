import type { Result } from '../core/episode.ts';
import { lookUpManifest } from '../envs/registry.ts';
import { lookUpPack } from '../packs/catalogue.ts';

export const SUCCESS_RATE = 'success rate';

function metricOfEpisode({ pack, env, score }: Result): string {
  const known = lookUpPack(pack)?.metric ?? lookUpManifest(env)?.metric;
  // An environment of one's own may give part of the credit.
  return known ?? (score === null || Number.isInteger(score) ? SUCCESS_RATE : 'mean score');
}

/** What the score of these episodes measures. Scores of several kinds together are just a mean score. */
export function metricOf(results: Result[]): string {
  const [metric = SUCCESS_RATE, ...others] = new Set(results.map(metricOfEpisode));
  return others.length > 0 ? 'mean score' : metric;
}
