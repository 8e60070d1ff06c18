import type { Rules } from '../../core/environment.ts';
import { readReply, readReplyLoosely } from './dialogue.ts';
import { exampleOf } from './example.ts';
import { LEVELS } from './generate.ts';
import { kindOf } from './kinds.ts';
import type { HouseholdTask } from './task.ts';
import { takeAction } from './tools.ts';

const INSTRUCTIONS = `You are in a room of a house, with a task to carry out. I will describe the room and tell you the task.
In each turn I list the available actions. Choose one, and write it exactly as it is listed: no other action is legal.
I will tell you what you then see. If nothing happens, the action was not valid, so try another.
Think when you need to, and otherwise just act.`;

const LIMITS: Record<HouseholdTask['release'], Omit<Rules, 'briefs'>> = {
  'v0.2': { maxSteps: 35, maxTokens: 512, history: 'paper', example: true },
  fc: { maxSteps: 20, maxTokens: 1024, history: 'full', example: false },
  'built-in': { maxSteps: 35, maxTokens: 512, history: 'keep-task', example: true },
};

export function rules({ release, level = 0, game }: HouseholdTask): Rules {
  const limits = LIMITS[release];
  return {
    ...limits,
    maxSteps: (LEVELS[level - 1] ?? limits).maxSteps,
    briefs: {
      main: {
        instructions: INSTRUCTIONS,
        acknowledgement: 'Understood. I will choose from the available actions.',
        example: game && exampleOf(kindOf(game.goal)),
        tools: [takeAction],
        read: readReply,
        readLoosely: readReplyLoosely,
      },
    },
  };
}
