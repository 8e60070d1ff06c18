import { count } from '../../lib/words.ts';
import type { Verdict } from '../kit/verdict.ts';
import { explainPurchase } from './grader/explain.ts';
import { countMet, type Reward } from './grader/reward.ts';
import type { Purchase } from './scene.ts';
import type { Goal } from './task.ts';

interface Shopping {
  purchase?: Purchase;
  /** The highest reward that buying would have given at any point. */
  bestSeen: number;
  /** How many actions did nothing. */
  ignored: number;
}

/** The share that was met of each part that the goal has. Buying nothing meets none. */
function sharesOf({ attributes, options }: Goal, reward?: Reward): Record<string, number> {
  const share = (part: 'attributes' | 'options'): number =>
    reward ? countMet(reward[part]) / reward[part].length : 0;
  return {
    success: Number(reward?.total === 1),
    type: reward?.type.factor ?? 0,
    ...(attributes.length > 0 && { attributes: share('attributes') }),
    ...(Object.keys(options).length > 0 && { options: share('options') }),
    price: Number(reward?.price.met ?? 0),
  };
}

/** The score is WebShop's reward for the purchase. */
export function grade(goal: Goal, { purchase, bestSeen, ignored }: Shopping): Verdict {
  const finding = purchase
    ? explainPurchase(purchase)
    : bestSeen > 0
      ? `Nothing was bought, though buying on a page that the agent reached would have scored ${bestSeen.toFixed(2)}.`
      : 'Nothing was bought.';
  return {
    score: purchase?.reward.total ?? 0,
    reason: ignored > 0 ? `${finding} ${count(ignored, 'action')} did nothing.` : finding,
    metrics: { progress: bestSeen, ...sharesOf(goal, purchase?.reward) },
  };
}
