import type { Episode } from '../core/episode.ts';
import { onlyScored } from '../core/metrics.ts';
import { CAUSE_TITLES } from '../report/cause-titles.ts';
import { describeCost, describeOffers, failuresIn, LEADING, rankCauses } from '../report/causes.ts';
import type { RunConfig } from '../store/run.ts';

/** The causes of some episodes' failures, each with what to try. The ones that cost most have an example. */
export async function describeCauses(episodes: Episode[], config: RunConfig): Promise<string[]> {
  const scored = onlyScored(episodes.map(({ result }) => result)).length;
  return rankCauses(await failuresIn(episodes, config), scored).flatMap((count, place) => [
    `${CAUSE_TITLES[count.cause]}: ${describeCost(count)}.`,
    ...count.failures
      .slice(0, place < LEADING ? 1 : 0)
      .map(({ result: { pack, task }, text }) => `  ${pack} ${task}: ${text}`),
    ...describeOffers(count).map((offer) => `  ${offer}`),
  ]);
}
