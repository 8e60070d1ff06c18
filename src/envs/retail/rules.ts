import type { Rules } from '../../core/environment.ts';
import type { Call } from '../../core/tool.ts';
import { findLooseCall, messageOf, readReply } from './read-reply.ts';
import type { RetailTask } from './task.ts';
import { DESK_TOOLS, respond } from './tools.ts';
import { speech } from './tools/names.ts';
import { GREETING } from './world/customer.ts';

const INSTRUCTIONS = `You work at a shop's service desk, and help the customer by the policy below. You have greeted them with "${GREETING}"
In each turn either write to the customer or use tools, never both. The customer sees only your messages, not the tools or their results.`;

/** Upstream allows 200 steps, and counts a reply and its answer as two. */
const OFFICIAL_STEPS = 100;
const STEPS_BY_LEVEL = [8, 16, 30];

function mend(call: Call): Call {
  return findLooseCall(messageOf(call) ?? '') ?? call;
}

export function rules({ policy, customer, tools, assertions, level = 3 }: RetailTask): Rules {
  const scripted = 'lines' in customer;
  const offered = DESK_TOOLS.filter(({ name }) => tools?.includes(name) ?? true);
  return {
    maxSteps: (scripted && STEPS_BY_LEVEL[level - 1]) || OFFICIAL_STEPS,
    maxTokens: scripted ? 512 : 1024,
    history: 'full',
    example: false,
    helper: scripted ? (assertions.length > 0 ? 'judge' : undefined) : 'customer',
    briefs: {
      main: {
        instructions: `${INSTRUCTIONS}\n\n<policy>\n${policy.trim()}\n</policy>`,
        acknowledgement: GREETING,
        tools: [respond, ...offered],
        spoken: 'To write to the customer, reply with just the message.',
        read: readReply,
        readLoosely: () => [],
        mend,
        giveUp: speech('I am sorry, but I cannot help with that. Goodbye.'),
      },
    },
  };
}
