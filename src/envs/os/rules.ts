import type { Example, Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import { HARD_MAX_TOKENS, hardSteps } from '../kit/hard.ts';
import { RELEASES } from './release.ts';
import { describeOutput } from './world/observation.ts';
import { doubt, readReply, readReplyLoosely } from './read-reply.ts';
import type { OsTask } from './task.ts';
import { answerAction, bashAction, finishAction } from './tools.ts';

const INSTRUCTIONS = `You work in a bash shell on a Linux machine. I will ask you a question about the machine, or ask you to change it.
I will run your commands and send you their output. Nobody is there to type, so no command may wait for input.
Long output is cut short: narrow it down with commands instead of reading it all.
Answer a question only when you have seen the output that it needs. Give the bare value, with no sentence or unit around it.
If I ask for a change, make it and then finish. Finish also if the task cannot be done: I will add nothing to it.`;

const shown = (output: string): string => describeOutput({ output, binary: false, ending: 'done' });
const reports = Array.from({ length: 64 }, (_, index) => `report-${index + 1001}.txt\n`);

const EXAMPLE: Example = {
  task: 'How many files are in /srv/reports?',
  steps: [
    {
      thought: 'I will look at the directory.',
      call: callTo(bashAction, { script: 'ls /srv/reports' }),
      observation: shown(reports.join('')),
    },
    {
      thought: 'The list is cut short, so I will let the shell count it.',
      call: callTo(bashAction, { script: 'find /srv/reports -maxdepth 1 -type f | wc -l' }),
      observation: shown(`${reports.length}\n`),
    },
    { thought: 'The output shows the number.', call: callTo(answerAction, { answer: `${reports.length}` }) },
  ],
};

/** Small models copy every step of an example, so a task of one command is shown an example of one command. */
const ONE_COMMAND: Example = {
  task: 'What is the first line of /srv/motto.txt?',
  steps: [
    {
      thought: 'I have to run a command first.',
      call: callTo(bashAction, { script: 'head -n 1 /srv/motto.txt' }),
      observation: shown('onwards\n'),
    },
    { thought: 'The command printed it.', call: callTo(answerAction, { answer: 'onwards' }) },
  ],
};

export function rules(task: OsTask): Rules {
  const { release, level } = task;
  const maxSteps = hardSteps(task);
  return {
    ...RELEASES[release].limits,
    ...(maxSteps && { maxSteps, maxTokens: HARD_MAX_TOKENS, history: 'full' }),
    briefs: {
      main: {
        instructions: INSTRUCTIONS,
        example: level === 1 ? ONE_COMMAND : EXAMPLE,
        tools: [bashAction, answerAction, finishAction],
        read: readReply,
        doubt,
        readLoosely: readReplyLoosely,
        giveUp: callTo(finishAction, { thought: '' }),
      },
    },
  };
}
