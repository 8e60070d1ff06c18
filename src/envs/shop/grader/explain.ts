import type { Wish } from './reward.ts';
import type { Purchase } from '../scene.ts';
import { shorten } from '../../../lib/words.ts';

const TYPE_FAULTS: Record<number, string> = {
  0: 'It is another type of product, which scores nothing.',
  0.1: 'Its name has almost nothing in common with the wanted one, so the score is divided by 10.',
  0.5: 'It is only loosely of the wanted type, so the score is halved.',
};

const LONGEST_NAME = 60;

const list = new Intl.ListFormat('en');

function unmet(wishes: Wish[]): string {
  return list.format(wishes.filter(({ met }) => !met).map(({ text }) => `"${text}"`));
}

/** The grader's reason for a purchase. */
export function explainPurchase({ listing, price, reward }: Purchase): string {
  const bought = `The agent bought "${shorten(listing.name, LONGEST_NAME)}" (${listing.asin})`;
  if (reward.total === 1) return `${bought}, which meets every part of the request.`;
  const [attributes, options] = [unmet(reward.attributes), unmet(reward.options)];
  return [
    `${bought}.`,
    TYPE_FAULTS[reward.type.factor],
    attributes && `The product lacks ${attributes}.`,
    options && `The request was for ${options}, which it did not choose.`,
    !reward.price.met && `It costs $${price.toFixed(2)}, and the request was for ${reward.price.text}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
