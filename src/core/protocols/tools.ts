import { declareFunction } from '../declare-function.ts';
import type { Brief } from '../environment.ts';
import { parseJson } from '../json.ts';
import type { Call } from '../tool.ts';
import type { Protocol } from './protocol.ts';
import { describeForms, text } from './text.ts';

function isInWords({ tool }: Call, { tools, hiddenTools = [] }: Brief): boolean {
  return [...tools, ...hiddenTools].some(({ name, inWords }) => inWords && name === tool);
}

function explain({ tools }: Brief): string {
  const forms = describeForms(tools.filter(({ inWords }) => inWords));
  const rest = forms
    ? `Only this is written as a reply with no call.\n\n${forms}`
    : 'Words outside a tool call change nothing.';
  return `Act by calling the tools that you are given. ${rest}`;
}

/** Function calling, as the back end implements it. */
export const tools: Protocol = {
  speaker: 'system',
  explain,
  offer: (brief) => ({ tools: brief.tools.filter(({ inWords }) => !inWords).map(declareFunction) }),
  read(reply, brief, last) {
    if (reply.calls?.length) {
      return reply.calls.map((call) => ({ tool: call.name, args: parseJson(call.arguments.trim() || '{}') }));
    }
    const written = brief.read(reply.text, last);
    return typeof written !== 'string' && written.every((call) => isInWords(call, brief))
      ? written
      : 'The reply called no tool.';
  },
  remind: (brief) => `That reply called no tool. ${explain(brief)}`,
  write(move, brief, id) {
    if (move.calls.some((call) => isInWords(call, brief))) return text.write(move, brief, id);
    const calls = move.calls.map(({ tool, args }, index) => ({
      id: `call_${id}_${index}`,
      name: tool,
      arguments: JSON.stringify(args),
    }));
    return { text: move.thought, calls };
  },
};
