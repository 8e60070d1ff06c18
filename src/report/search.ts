import type { Log } from '../core/episode.ts';

/** The first step whose reply or observation contains a text, ignoring case. The task counts as step 0. */
export function findText({ opening, steps, messages }: Log, text: string): number | undefined {
  const holds = (value: unknown): boolean =>
    typeof value === 'string'
      ? value.toLowerCase().includes(text.toLowerCase())
      : typeof value === 'object' && value !== null && Object.values(value).some(holds);
  const index = steps.findIndex(({ reply, action, turn }) =>
    holds([
      [reply.text, reply.reasoning, action.calls.map(({ args }) => args)],
      reply.calls?.map((call) => call.arguments),
      [...(turn.observations ?? []), turn.say].map((observation) => observation?.text),
    ]),
  );
  if (index >= 0) return index + 1;
  return holds([opening?.say?.text, messages?.map(({ content, tool_calls }) => [content, tool_calls])])
    ? 0
    : undefined;
}
