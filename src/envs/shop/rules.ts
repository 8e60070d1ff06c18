import type { Rules } from '../../core/environment.ts';
import { mend, readReply, readReplyLoosely } from './dialogue.ts';
import { playExample } from './example.ts';
import type { ShopTask } from './task.ts';
import { click, search } from './tools.ts';

const instruct = (
  maxSteps: number,
): string => `You are buying one product in a web shop, for a customer whose instruction is at the top of every page.
In each turn I show you the page and the available actions. You can search, or click one of the clickables. Any other action does nothing.
Open a product by clicking its code. Its Description and Features tell what its name does not. Click each option that the customer wants, such as a color or a size: the page will not change, but the choice is kept until you leave the product. Then click Buy Now.
You have ${maxSteps} turns. A close match earns a part of the score, and buying nothing earns none.`;

const LIMITS: Record<ShopTask['release'], Omit<Rules, 'briefs'>> = {
  'v0.2': { maxSteps: 10, maxTokens: 512, history: 'paper', example: true },
  fc: { maxSteps: 20, maxTokens: 1024, history: 'full', example: false },
  'built-in': { maxSteps: 10, maxTokens: 512, history: 'keep-task', example: true },
};

/** Level 3 must remember which products it has ruled out, so nothing is left out of its history. */
const LEVELS: Partial<Rules>[] = [{}, { maxSteps: 15 }, { maxSteps: 35, history: 'full' }];

export function rules({ release, level = 1 }: ShopTask): Rules {
  const limits = { ...LIMITS[release], ...(release === 'built-in' && LEVELS[level - 1]) };
  const main = {
    instructions: instruct(limits.maxSteps),
    acknowledgement: 'Ok.',
    example: playExample(release !== 'built-in' || level > 1),
    tools: [search, click],
    read: readReply,
    readLoosely: readReplyLoosely,
    mend,
  };
  return { ...limits, briefs: { main } };
}
