import * as z from 'zod/mini';
import type { Message } from './message.ts';

/**
 * What is sent when a conversation grows long. `paper` is AgentBench's rule, which protects only the first
 * message and so can lose the task. `keep-task` also protects the opening and the newest exchange, and
 * `short` does that within a budget that leaves room for the reply in a context of 4,096 tokens.
 */
export const HISTORY_POLICIES = ['paper', 'keep-task', 'short', 'full'] as const;
export type HistoryPolicy = (typeof HISTORY_POLICIES)[number];

const BUDGET = 3500;
const SHORT_BUDGET = 2600;
/**
 * `short` leaves out up to this many tokens at a time, and at most half of its room. Each change to what is left out makes a server read all the later
 * messages again, which at every step would cost more than the replies.
 */
const SHORT_STRIDE = 800;
const LETTERS_PER_TOKEN = 7;
const WORD_OR_SIGN = /\p{L}+|[^ \n]/gu;

/** The tokens at which a policy begins to leave messages out. */
export const budgetOf = (policy: HistoryPolicy): number =>
  ({ paper: BUDGET, 'keep-task': BUDGET, short: SHORT_BUDGET, full: Infinity })[policy];

/** The paper's token estimate, which needs no tokenizer. */
export function countTokens(text: string): number {
  let count = 0;
  for (const [piece] of text.matchAll(WORD_OR_SIGN))
    count += Math.ceil([...piece].length / LETTERS_PER_TOKEN);
  return count;
}

export function countMessage({ content, calls = [] }: Message): number {
  return calls.reduce((sum, call) => sum + countTokens(call.arguments), countTokens(content));
}

/** A stretch of messages that a request leaves out. */
export const omissionSchema = z.object({ from: z.int().check(z.gte(1)), count: z.int().check(z.gte(1)) });
export type Omission = z.infer<typeof omissionSchema>;

/** Chooses what to leave out. `opening` is the number of messages before the first reply. */
export function chooseOmission(
  messages: Message[],
  policy: HistoryPolicy,
  opening: number,
): Omission | undefined {
  if (policy === 'full') return undefined;
  const from = policy === 'paper' ? messages.findIndex(({ role }) => role === 'user') + 1 : opening;
  let total = messages.slice(0, from).reduce((sum, message) => sum + countMessage(message), 0);
  let kept = messages.length;
  for (const message of messages.slice(from).reverse()) {
    total += countMessage(message);
    if (total >= budgetOf(policy)) break;
    kept--;
  }
  if (kept === from) return undefined;
  if (policy === 'short') {
    const sizes = messages.map(countMessage);
    let omitted = sizes.slice(from, kept).reduce((sum, size) => sum + size, 0);
    const room = SHORT_BUDGET - sizes.slice(0, from).reduce((sum, size) => sum + size, 0);
    const step = Math.max(Math.min(SHORT_STRIDE, room / 2), 1);
    const stride = Math.ceil(omitted / step) * step;
    while (kept < messages.length && omitted + (sizes[kept] ?? 0) <= stride) omitted += sizes[kept++] ?? 0;
  }

  // The messages after the gap must start with a reply, so that the roles still alternate and no tool result is
  // parted from its call.
  while (kept < messages.length && messages[kept]?.role !== 'assistant') kept++;
  if (policy !== 'paper')
    kept = Math.min(
      kept,
      messages.findLastIndex(({ role }) => role === 'assistant'),
    );
  return kept > from ? { from, count: kept - from } : undefined;
}

export function omit(messages: Message[], omission: Omission | undefined): Message[] {
  if (!omission) return messages;
  const { from, count } = omission;
  const notice = `\n\n[NOTICE] ${count} messages are omitted.`;
  return messages
    .toSpliced(from, count)
    .map((message, index) =>
      index === from - 1 ? { ...message, content: message.content + notice } : message,
    );
}
