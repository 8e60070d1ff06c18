import type { Rules } from '../../../core/environment.ts';
import { HARD_MAX_TOKENS, hardSteps } from '../../kit/hard.ts';
import { readReply, readReplyLoosely } from './read-reply.ts';
import type { LiveTask } from './task.ts';
import { callOf, TOOLS } from './tools.ts';

const INSTRUCTIONS = `You operate a website to carry out a task. I show you the page as a list of its elements. Those that you can act on have a number in brackets.
You see only the current page, so write down in your reply whatever you will need later.
Change nothing that the task does not ask for. When the task is done, stop.`;

const liveRules: Rules = {
  maxSteps: 30,
  maxTokens: 512,
  history: 'keep-task',
  example: true,
  briefs: {
    main: {
      instructions: INSTRUCTIONS,
      example: {
        task: 'Task: Renew the book "Tides".\n\nPage: Loans (/loans)\n[1] link "Catalogue"\n[2] button "Renew Owls"\n[3] button "Renew Tides"',
        steps: [
          {
            thought: 'The button that renews Tides is number 3.',
            call: callOf({ tool: 'click', id: 3 }),
            observation: 'Clicked button "Renew Tides".\n\nPage: Loans (/loans)\nstatus "Tides is renewed."',
          },
          {
            thought: 'The book is renewed, so I stop.',
            call: callOf({ tool: 'stop', answer: 'done' }),
            observation: 'The task is over.',
          },
        ],
      },
      tools: TOOLS,
      read: readReply,
      readLoosely: readReplyLoosely,
      giveUp: callOf({ tool: 'stop', answer: '' }),
    },
  },
};

export function rulesFor(task: LiveTask): Rules {
  const maxSteps = hardSteps(task);
  return maxSteps ? { ...liveRules, maxSteps, maxTokens: HARD_MAX_TOKENS, history: 'full' } : liveRules;
}
