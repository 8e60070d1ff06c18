import { countMessage, countTokens } from '../core/history.ts';
import { replyMessage, type Reply, type Usage } from '../core/message.ts';
import type { ModelRequest } from '../core/model.ts';
import { count } from '../lib/words.ts';
import type { RunConfig } from '../store/run.ts';

export interface Tokens {
  input: number;
  output: number;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0 };

export interface Forecast {
  episodes: number;
  /** The tokens used if the model is as brief as the reference solver. */
  low: Tokens;
  /** The tokens used if the model takes every step and every token that it is allowed. */
  high: Tokens;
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

export const addForecasts = (forecasts: Forecast[]): Forecast =>
  forecasts.reduce(
    (total, { episodes, low, high }) => ({
      episodes: total.episodes + episodes,
      low: addTokens(total.low, low),
      high: addTokens(total.high, high),
    }),
    { episodes: 0, low: NO_TOKENS, high: NO_TOKENS },
  );

export function costOf({ input, output }: Tokens, price: NonNullable<RunConfig['price']>): number {
  return (input * price.input + output * price.output) / 1e6;
}

/** An estimate of tokens to two digits, with their cost if a price is known. */
export function describeEstimate(tokens: Tokens, price: RunConfig['price']): string {
  const cost =
    price && price.input + price.output > 0
      ? `, costing ${Number(costOf(tokens, price).toPrecision(2))}`
      : '';
  return count(Number((tokens.input + tokens.output).toPrecision(2)), 'token') + cost;
}
