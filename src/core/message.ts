import * as z from 'zod/mini';

/** A function call as a back end reports it. `arguments` is the model's own text, and may not be JSON. */
export const toolCallSchema = z.object({ id: z.string(), name: z.string(), arguments: z.string() });
export type ToolCall = z.infer<typeof toolCallSchema>;

/** One message of a conversation, in a form that is independent of any provider. */
export const messageSchema = z.object({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.string(),
  /** Pictures that go with the text, as `data:` URLs. */
  images: z.optional(z.array(z.string())),
  /** On an assistant message: the calls it made. */
  calls: z.optional(z.array(toolCallSchema)),
  /** On a tool message: the call it answers. */
  callId: z.optional(z.string()),
  /** On an assistant message: its reply's `native`. */
  native: z.optional(z.unknown()),
});
export type Message = z.infer<typeof messageSchema>;

/** Token counts of one reply. A count that the back end did not give is absent, never 0. */
export const usageSchema = z.object({
  /** The whole prompt, cached tokens included. */
  input: z.optional(z.number()),
  /** The part of `input` that did not have to be processed again. */
  cached: z.optional(z.number()),
  /** The whole reply, reasoning included. */
  output: z.optional(z.number()),
});
export type Usage = z.infer<typeof usageSchema>;

export const replySchema = z.object({
  /** Exactly what the model wrote, an inline `<think>` block included. It is sent back unchanged. */
  text: z.string(),
  /** Reasoning that the back end delivered apart from the text. */
  reasoning: z.optional(z.string()),
  calls: z.optional(z.array(toolCallSchema)),
  /** Calls that a design gave as data. They are played as they are, and the rest of the reply only shows them. */
  exact: z.optional(z.array(z.object({ tool: z.string(), args: z.optional(z.unknown()) }))),
  /** Whatever else the back end needs to see again on later turns, such as signed thinking blocks. */
  native: z.optional(z.unknown()),
  /** True if the reply stopped at the token limit. */
  cut: z.optional(z.boolean()),
  /** True if Benchtop stopped the reply, because the model wrote on after a whole action. */
  stopped: z.optional(z.boolean()),
  /** Present if the provider's content filter ended the reply, or the provider marked it as a refusal. */
  withheld: z.optional(z.enum(['filtered', 'refused'])),
  /** True if no model wrote it: it stands for an agent, or a person, that has given up. */
  givesUp: z.optional(z.boolean()),
  usage: z.optional(usageSchema),
  /** The sampling parameters really sent, under the back end's own names. */
  parameters: z.optional(z.record(z.string(), z.unknown())),
});
export type Reply = z.infer<typeof replySchema>;

/** The message that stands for a reply in later requests. */
export function replyMessage({ text, calls, native }: Reply): Message {
  return {
    role: 'assistant',
    content: text,
    ...(calls?.length ? { calls } : {}),
    ...(native === undefined ? {} : { native }),
  };
}
