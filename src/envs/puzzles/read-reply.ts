import { argumentValues, callTo, type Call } from '../../core/tool.ts';
import { ask } from './tools.ts';

const QUESTION = /(?<![^\n.!?？。！:：])[^\n.!?？。！:：]+[?？]/;
const ASKS_IF_RIGHT = /^\W*(?:(?:is|am) (?:that|this|I) )?(?:it|right|correct|the answer|what happened)\W*$/i;

/** The whole reply is the question. The world then takes its first line. */
export function readReply(text: string): Call[] | string {
  return text ? [callTo(ask, { question: text })] : 'The reply was empty.';
}

/** Picks the first question out of a reply that says more. An explanation that ends in "Is that right?" stays whole. */
export function mend(call: Call): Call {
  const found = QUESTION.exec(String(argumentValues(call)?.[0]))?.[0];
  const question = found && !ASKS_IF_RIGHT.test(found) && found;
  return question ? callTo(ask, { question: question.replace(/^[\s*"“-]+/, '') }) : call;
}
