import type { Brief } from '../environment.ts';
import { describeTool, type Call, type Tool } from '../tool.ts';
import type { Protocol } from './protocol.ts';

export function describeForms(tools: Tool[]): string {
  return tools.map((tool) => `${describeTool(tool)}\n${tool.write(tool.sample)}`).join('\n\n');
}

/** How replies are written in a world of plain speech, or `undefined` in any other. */
export function explainSpeech({ spoken, tools: [, ...others] }: Brief): string | undefined {
  if (!spoken || others.length === 0) return spoken;
  return `${spoken} To use a tool, reply with one line in one of these forms, and wait for its result.\n\n${describeForms(others)}`;
}

function writeCall({ tool: name, args }: Call, { tools, hiddenTools = [] }: Brief): string {
  const tool = [...tools, ...hiddenTools].find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`No tool is named ${name}.`);
  return tool.write(tool.parameters.parse(args));
}

/** The paper's protocol: a fixed form in plain text, read by upstream's own rules. */
export const text: Protocol = {
  speaker: 'user',
  explain: (brief) =>
    explainSpeech(brief) ??
    (brief.actsOnly
      ? 'Each reply is one action and nothing else, '
      : 'In each reply, first say in a sentence or two what you plan, then take one action, ') +
      `written exactly in one of these forms.\n\n${describeForms(brief.tools)}\n\n` +
      (brief.parallel ? 'You may also take several actions in one reply, each on a line of its own. ' : '') +
      'A program reads your reply, and it understands no other form.',
  offer: () => ({}),
  read(reply, brief, last) {
    const calls = brief.read(reply.text, last);
    return typeof calls === 'string' ? calls : { calls };
  },
  write: ({ thought, calls }, brief) => ({
    text: [brief.spoken || brief.actsOnly ? '' : thought, ...calls.map((call) => writeCall(call, brief))]
      .filter(Boolean)
      .join('\n'),
  }),
};
