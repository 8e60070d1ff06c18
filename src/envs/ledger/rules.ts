import type { Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import { HARD_MAX_TOKENS, hardSteps } from '../kit/hard.ts';
import { readReply, readReplyLoosely } from './read-reply.ts';
import type { LedgerTask } from './task.ts';
import { finish, TOOLS } from './tools.ts';

const INSTRUCTIONS = `You keep someone's books in a Beancount ledger. Do what they ask, within the rules of their policy, and then finish. Leave the ledger without errors, and change nothing else: a write that breaks a rule fails the task, even if you undo it.`;

const MAX_TURNS = 30;

export function rules(task: LedgerTask): Rules {
  const steps = hardSteps(task);
  const usualTokens = task.level === 1 ? 512 : 1024;
  const giveUp = callTo(finish, { outcome: 'done' });
  return {
    maxSteps: steps ?? MAX_TURNS,
    maxTokens: steps ? HARD_MAX_TOKENS : usualTokens,
    history: 'full',
    example: false,
    briefs: {
      main: {
        instructions: INSTRUCTIONS,
        tools: TOOLS,
        read: readReply,
        readLoosely: readReplyLoosely,
        giveUp,
      },
    },
  };
}
