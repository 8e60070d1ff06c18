import * as z from 'zod/mini';
import { strip } from '../../../common/python/value.ts';
import type { Rules } from '../../../core/environment.ts';
import { defineTool, type Call } from '../../../core/tool.ts';
import type { StepTask } from './task.ts';

export const LETTERS = ['A', 'B', 'C', 'D', 'E', 'F'] as const;
export const OPERATIONS = ['CLICK', 'TYPE', 'SELECT'] as const;
export const GROUP_SIZE = LETTERS.length - 1;
export const HISTORY_SHOWN = 5;

const choose = defineTool({
  name: 'choose',
  label: 'Choose',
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

/** Upstream's reader. The world takes a reply with no answer for A, as upstream does. */
function read(reply: string): Call[] | string {
  const [answer, action = '', value = ''] = [
    /Answer: ([A-F])/,
    /Action: (CLICK|SELECT|TYPE)/,
    /Value: ([^\n]*)/,
  ].map((pattern) => pattern.exec(reply)?.[1]);
  return answer
    ? [choiceCall(answer, action, strip(value))]
    : 'The reply has no "Answer: " with a letter from A to F after it.';
}

function readLoosely(reply: string): Call[] {
  const answer = (/\b(?:answer|choice|option)(?: is)?\W{1,6}([A-F])\b/i.exec(reply) ??
    /^\W{0,3}([A-F])(?:[.)*]|$)/m.exec(reply))?.[1];
  const action = (/action\W{1,6}(click|select|type)/i.exec(reply) ??
    /\b(CLICK|SELECT|TYPE)\b/.exec(reply))?.[1];
  const value = /value[*: ]{1,6}(.*)/i.exec(reply)?.[1];
  return answer ? [choiceCall(answer.toUpperCase(), action?.toUpperCase(), value?.trim())] : [];
}

export function writeQuestion(excerpt: string, goal: string, history: string[], labels: string[]): string {
  const choices = ['None of the above', ...labels].map(
    (label, index) => `${String.fromCharCode(65 + index)}. ${label}`,
  );
  const earlier = history.length > 0 ? history.slice(-HISTORY_SHOWN) : ['None'];
  const question = 'Which element does the next step use? Choose A if it is none of these.';
  return [
    `'''\n${excerpt}\n'''\n`,
    `Task: ${goal}`,
    'Previous actions:',
    ...earlier,
    `${question}\n`,
    ...choices,
  ].join('\n');
}

const EXAMPLES = [
  writeQuestion(
    '<html> <form search> <input id=0 text title or author /> <button id=1 submit> Find </button> </form> </html>',
    'Reserve a copy of Moby Dick at the harbour branch',
    [],
    ['<input id=0 text title or author />', '<button id=1 submit> Find </button>'],
  ),
  writeQuestion(
    '<html> <footer> <a id=0> Careers </a> <a id=1> Gift cards </a> </footer> </html>',
    'Rent a tandem for two hours on Sunday',
    ['[link] Rentals -> CLICK', '[button] Sunday -> CLICK'],
    ['<a id=0> Careers </a>', '<a id=1> Gift cards </a>'],
  ),
  writeQuestion(
    '<html> <main> <a id=0> Size guide </a> <select id=1 size> <option> Small </option> <option> Large </option> </select> </main> </html>',
    'Put a large green raincoat in the basket',
    ['[link] Raincoats -> CLICK', '[radio] Green -> CLICK'],
    [
      '<a id=0> Size guide </a>',
      '<select id=1 size> <option> Small </option> <option> Large </option> </select>',
    ],
  ),
] as const;

export function stepRules({ right, wrong }: StepTask): Rules {
  const rounds = Math.ceil((right.length + wrong.length) / (GROUP_SIZE - 1));
  return {
    // A forgiving protocol may ask each question twice.
    maxSteps: Math.max(1, 2 * rounds),
    maxTokens: 512,
    history: 'paper',
    example: true,
    briefs: {
      main: {
        instructions:
          'Someone is carrying out a task on a website. I show you a part of the page, the task and the steps so far. You choose the next step.',
        example: {
          task: EXAMPLES[0],
          steps: [
            {
              thought: 'Thought: Nothing is done yet, so the book must first be searched for.',
              call: choiceCall('B', 'TYPE', 'Moby Dick'),
              observation: EXAMPLES[1],
            },
            {
              thought: 'Thought: The kind of bicycle comes next, and neither link leads there.',
              call: choiceCall('A'),
              observation: EXAMPLES[2],
            },
            {
              thought: 'Thought: The colour is chosen, and the size is still open.',
              call: choiceCall('C', 'SELECT', 'Large'),
            },
          ],
        },
        tools: [choose],
        read,
        readLoosely,
        giveUp: choiceCall('A'),
      },
    },
  };
}
