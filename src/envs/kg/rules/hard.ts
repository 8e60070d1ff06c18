import { STEP_LIMIT } from '../../../core/dialogue.ts';
import type { Rules } from '../../../core/environment.ts';
import type { Call } from '../../../core/tool.ts';
import { HARD_MAX_TOKENS } from '../../kit/hard.ts';
import { actionLine, cutReply, mendCall, readReply } from '../read-reply.ts';
import type { KgTask } from '../task.ts';
import { HARD_TOOLS } from '../tools.ts';
import { FINAL_ANSWER, HARD_SIGNATURES, NONE } from '../tools/signatures.ts';

/** A reply makes one small move, so a thorough agent needs more of them than in other environments. */
const STEP_FACTOR = 2;

const INSTRUCTIONS = `You answer a question by exploring a knowledge graph, starting from the question's entities.
You never see the graph's entities. Instead each step makes a variable, #0, #1 and so on, that holds a set of them, and you see its size and its relations.
The graph was gathered from old registers and indexes. Answer with what was really so, by everything that the graph holds.
What is written there is true unless the graph shows that it is wrong, or that nothing trustworthy supports it. A mere doubt shows nothing.
A record covers the years from its first to its last, both included. If it has no last year, it runs on until one of the two things that it ties comes to an end. A question's years are in the common calendar.
A relation of the old index states the same tie as the records of the same name do, but without years.
Annotations and reviews are entries like any other, and one that follows another may say more than the first.
Write names exactly as they are given. Only a variable that holds exactly the right entities counts as the answer.
A question may have no answer. In that case give the word ${NONE} in place of a variable, as in "Final Answer: ${NONE}".
You have ${STEP_LIMIT} replies.`;

const SAYS_NONE = new RegExp(`^\\W*Final Answer\\W+${NONE}\\b`, 'im');
const LOOSE_CALL = new RegExp(`\\b(?:${Object.keys(HARD_SIGNATURES).join('|')})\\([^\\n)]*\\)`);
const LOOSE_ANSWER = new RegExp(`\\banswer(?: is)?[\\s:*\`]*(?:variable )?(#\\d+|${NONE})[\\s.*\`]*$`, 'im');

function read(text: string): Call[] | string {
  return SAYS_NONE.test(cutReply(text))
    ? [{ tool: FINAL_ANSWER, args: { variable: NONE } }]
    : readReply(text);
}

function readLoosely(text: string): Call[] {
  const [variable, call] = [LOOSE_ANSWER.exec(text)?.[1], LOOSE_CALL.exec(actionLine(text) ?? text)?.[0]];
  if (variable) return [{ tool: FINAL_ANSWER, args: { variable } }];
  const calls = call && readReply(`Action: ${call}`);
  return Array.isArray(calls) ? calls : [];
}

export function hardRules({ entities }: KgTask, steps: number): Rules {
  return {
    maxSteps: STEP_FACTOR * steps,
    maxTokens: HARD_MAX_TOKENS,
    history: 'full',
    example: false,
    briefs: {
      main: {
        instructions: INSTRUCTIONS,
        acknowledgement: 'Ok.',
        tools: HARD_TOOLS,
        read,
        readLoosely,
        mend: (call) => mendCall(Object.keys(entities), call),
      },
    },
  };
}
