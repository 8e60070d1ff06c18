import { countMessage, countTokens } from '../core/history.ts';
import { replyMessage, type Reply, type Usage } from '../core/message.ts';
import type { ModelRequest } from '../core/model.ts';
import type { RunConfig } from '../store/run.ts';

export interface Tokens {
  input: number;
  output: number;
}

/** The tokens of one exchange: the back end's counts, or the paper's estimate where it gave none. */
export function tokensOf(
  { messages, tools }: Pick<ModelRequest, 'messages' | 'tools'>,
  reply: Reply,
): Tokens {
  const estimateInput = (): number =>
    messages.reduce(
      (sum, message) => sum + countMessage(message),
      tools ? countTokens(JSON.stringify(tools)) : 0,
    );
  return {
    input: reply.usage?.input ?? estimateInput(),
    output: reply.usage?.output ?? countMessage(replyMessage(reply)) + countTokens(reply.reasoning ?? ''),
  };
}

export function addTokens(total: Tokens, { input = 0, output = 0 }: Usage = {}): Tokens {
  return { input: total.input + input, output: total.output + output };
}

export function costOf({ input, output }: Tokens, price: NonNullable<RunConfig['price']>): number {
  return (input * price.input + output * price.output) / 1e6;
}
