import type { Helper } from '../../kit/helper.ts';
import type { Role, Script } from '../task.ts';

/** One message or tool result in the conversation. */
export interface Line {
  speaker: 'agent' | 'customer' | 'tool';
  text: string;
  /** For the result of a call that did not fail: the tool's name. */
  tool?: string;
}

export const GREETING = 'Hi! How can I help you today?';
/** What a customer writes to end the conversation. */
export const ENDINGS = { retail: /###(?:STOP|TRANSFER|OUT-OF-SCOPE)###/, airline: /###STOP###/ };

/** How often a scripted customer confirms, besides once for each change that it asked for. */
const PATIENCE = 2;

/** What a customer can know of the work done for them. */
export interface Standing {
  changesAsked: number;
  /** How many changes the agent has made, right or wrong. */
  changesMade: number;
  /** Whether they have been told all that they asked. */
  answered: boolean;
  transferred: boolean;
}

/** Gives the customer's next message. The last line of `conversation` is the agent's. */
export type Customer = (conversation: Line[], standing: Standing) => Promise<string>;

/** A customer who follows a script. It does not read what the agent writes, so no wording can confuse it. */
export function scriptedCustomer({ lines, confirmation }: Script): Customer {
  return async (conversation, { changesAsked, changesMade, answered, transferred }) => {
    if (transferred) return 'All right, I will hold. ###TRANSFER###';
    const said = conversation.filter(({ speaker }) => speaker === 'customer').length;
    const line = lines[said];
    if (line !== undefined) return line;
    if (changesMade >= changesAsked && answered) return 'Thank you, that is all. ###STOP###';
    return said < lines.length + changesAsked + PATIENCE ? confirmation : 'Never mind, then. ###STOP###';
  };
}

/** The helper sees only what was spoken, with itself as the assistant. */
export function simulatedCustomer({ guidelines, scenario }: Role, helper: Helper): Customer {
  const brief = `${guidelines.trim()}\n\n<scenario>\n${scenario}\n</scenario>`;
  return async (conversation) => {
    const spoken = conversation
      .filter(({ speaker }) => speaker !== 'tool')
      .map(
        ({ speaker, text }) => ({ role: speaker === 'agent' ? 'user' : 'assistant', content: text }) as const,
      );
    const reply = await helper.ask({
      role: 'customer',
      messages: [{ role: 'system', content: brief }, ...spoken],
    });
    if (!reply) throw new Error('The model that plays the customer gave an empty reply.');
    return reply;
  };
}
