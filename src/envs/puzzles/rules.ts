import type { Example, Rules } from '../../core/environment.ts';
import { callTo } from '../../core/tool.ts';
import { mend, readReply } from './read-reply.ts';
import { ROUNDS } from './world/host.ts';
import type { PuzzleTask } from './task.ts';
import { ask } from './tools.ts';
import { WORDING } from './rules/wording.ts';

const OFFLINE_NOTE =
  'Ask in whole sentences, without "or". You may also tell the whole explanation at once. I may misread you, so trust the sentence that follows my yes or no.';

const EXAMPLE: Example = {
  task: 'Story: A man sees a wet patch on his lawn, and fetches a carrot and a hat from it.',
  steps: [
    {
      thought: '',
      call: callTo(ask, { question: 'Is it winter?' }),
      observation: 'Yes. It is the end of winter.',
    },
    {
      thought: '',
      call: callTo(ask, { question: 'Did a snowman melt there?' }),
      observation: 'Yes. A snowman has melted.',
    },
  ],
};

export function rules({ language, offline, keys }: PuzzleTask): Rules {
  return {
    maxSteps: ROUNDS,
    maxTokens: offline ? 192 : 512,
    history: offline ? 'keep-task' : 'paper',
    example: offline !== undefined,
    helper: offline ? undefined : 'host',
    briefs: {
      main: {
        instructions: offline
          ? `${WORDING[language].instructions}\n${OFFLINE_NOTE} There are ${keys.length} key points to find.`
          : WORDING[language].instructions,
        example: EXAMPLE,
        tools: [ask],
        spoken:
          language === 'zh' ? '回复里只写你的问题，写成一行。' : 'Write only your question, on one line.',
        read: readReply,
        readLoosely: () => [],
        mend,
      },
    },
  };
}
