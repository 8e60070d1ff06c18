import type { Rules } from '../../core/environment.ts';
import { findLooseCall, messageOf, readReply } from './read-reply.ts';
import type { DeskTask } from './task.ts';
import { respond, toolsOf } from './tools.ts';
import { speech } from './tools/names.ts';
import { GREETING } from './world/customer.ts';
import { domainOf } from './world/domains.ts';

const instructionsAt = (
  business: string,
): string => `You work at ${business}'s service desk, and help the customer by the policy below. You have greeted them with "${GREETING}"
In each turn either write to the customer or use tools, never both. The customer sees only your messages, not the tools or their results.`;

const DESKS = {
  // τ²-bench allows 200 steps, and counts a reply and its answer as two.
  retail: { business: 'a shop', officialSteps: 100 },
  airline: { business: 'an airline', officialSteps: 30 },
};
const STEPS_BY_LEVEL = [8, 16, 30];

export function rules(task: DeskTask): Rules {
  const { domain = 'retail', policy, customer, assertions, level = 3 } = task;
  const { business, officialSteps } = DESKS[domain];
  const scripted = 'lines' in customer;
  const names = Object.keys(domainOf(task).operations);
  return {
    maxSteps: (scripted && STEPS_BY_LEVEL[level - 1]) || officialSteps,
    maxTokens: scripted ? 512 : 1024,
    history: 'full',
    example: false,
    helper: scripted ? (assertions.length > 0 ? 'judge' : undefined) : 'customer',
    briefs: {
      main: {
        instructions: `${instructionsAt(business)}\n\n<policy>\n${policy.trim()}\n</policy>`,
        acknowledgement: GREETING,
        tools: [respond, ...toolsOf(task)],
        spoken: 'To write to the customer, reply with just the message.',
        read: readReply,
        readLoosely: () => [],
        mend: (call) => findLooseCall(messageOf(call) ?? '', names) ?? call,
        giveUp: speech('I am sorry, but I cannot help with that. Goodbye.'),
      },
    },
  };
}
