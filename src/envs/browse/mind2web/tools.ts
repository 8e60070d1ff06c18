import * as z from 'zod/mini';
import { defineTool, type Call } from '../../../core/tool.ts';

export const LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'] as const;
export const OPERATIONS = ['CLICK', 'TYPE', 'SELECT'] as const;

export const choose = defineTool({
  name: 'choose',
  label: 'Choose',
  inView: true,
  speaks: true,
  description:
    'Choose an element by its letter, and what to do with it. Only TYPE and SELECT take a value. A means none of them.',
  parameters: z.object({ answer: z.enum(LETTERS), action: z.enum(OPERATIONS), value: z.string() }),
  sample: { answer: 'C', action: 'TYPE', value: 'some text' },
  write: ({ answer, action, value }) =>
    [
      `Answer: ${answer}.`,
      ...(answer === 'A' ? [] : [`Action: ${action}`]),
      ...(value ? [`Value: ${value}`] : []),
    ].join('\n'),
});

export function choiceCall(answer: string, action = 'CLICK', value = ''): Call {
  return { tool: choose.name, args: { answer, action, value } };
}
