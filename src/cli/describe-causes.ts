import type { Episode } from '../core/episode.ts';
import { onlyScored } from '../core/metrics.ts';
import { CAUSE_TITLES, describeCost, failuresIn, LEADING, rankCauses } from '../report/causes.ts';

/** The causes of some episodes' failures, a line for each. The ones that cost most have an example. */
export async function describeCauses(episodes: Episode[]): Promise<string[]> {
  const scored = onlyScored(episodes.map(({ result }) => result)).length;
  return rankCauses(await failuresIn(episodes), scored).flatMap((count, place) => [
    `${CAUSE_TITLES[count.cause]}: ${describeCost(count)}.`,
    ...count.failures
      .slice(0, place < LEADING ? 1 : 0)
      .map(({ result: { pack, task }, text }) => `  ${pack} ${task}: ${text}`),
  ]);
}
