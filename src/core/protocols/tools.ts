import { parseJson } from '../json.ts';
import { declareFunction } from '../declare-function.ts';
import type { Protocol } from './protocol.ts';

/** Function calling, as the back end implements it. */
export const tools: Protocol = {
  speaker: 'system',
  explain: () => 'Act by calling the tools that you are given. Words outside a tool call change nothing.',
  offer: (brief) => ({ tools: brief.tools.map(declareFunction) }),
  read: ({ calls }) =>
    calls?.length
      ? calls.map((call) => ({ tool: call.name, args: parseJson(call.arguments.trim() || '{}') }))
      : 'The reply called no tool.',
  remind: () => 'That reply called no tool. Call one of your tools to go on.',
  write: ({ thought, calls }, _brief, id) => ({
    text: thought,
    calls: calls.map(({ tool, args }, index) => ({
      id: `call_${id}_${index}`,
      name: tool,
      arguments: JSON.stringify(args),
    })),
  }),
};
