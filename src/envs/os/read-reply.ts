import { strip } from '../../common/python/value.ts';
import { callTo, type Call } from '../../core/tool.ts';
import { answerAction, bashAction, finishAction } from './tools.ts';

// Upstream's two patterns. Python's `.` stops only at \n.
const ACT = /Act:\s*([^\n]+)/g;
const BASH_BLOCK = /```bash\n([\s\S]*?)\n```/g;

const LOOSE_BLOCK = /```(?:(?:bash|sh|shell|console)\b|(?=\s*\n))([\s\S]*?)(?:```|$)/i;
const LOOSE_ANSWER = /\banswer\s*\(([^\n]{0,5000})\)|(?:\banswer is:?|\banswer:)\s*([^\n]+?)\.?$/im;
const LOOSE_FINISH = /^(?:(?=.)\W)*(?:act(?:ion)?:\s*)?finish\b/im;

/** A finish in plain text has no thought, and so no answer under either release. */
const FINISH: Call = { tool: finishAction.name, args: {} };

/** The paper's reading of a reply: the last usable `Act:` decides. */
export function readReply(text: string): Call[] | string {
  const acts = [...text.matchAll(ACT)].map(([, act = '']) => act);
  for (const act of acts.toReversed()) {
    const lower = act.toLowerCase();
    if (lower.startsWith('bash')) {
      const blocks = [...text.matchAll(BASH_BLOCK)].map(([, block]) => block);
      return [callTo(bashAction, { script: blocks.join('\n\n') })];
    }
    if (lower.startsWith('finish')) return [FINISH];
    if (lower.startsWith('answer') && act.includes('(') && act.includes(')')) {
      return [callTo(answerAction, { answer: act.slice(act.indexOf('(') + 1, act.lastIndexOf(')')) })];
    }
  }
  const last = acts.at(-1);
  if (last === undefined) return 'The reply has no "Act:".';
  return last.toLowerCase().startsWith('answer')
    ? 'The answer must stand in round brackets, on the line of "Act: answer".'
    : `The action is ${JSON.stringify(last.slice(0, 60))}, where bash, answer(...) or finish is needed.`;
}

/** Takes whichever comes first: a block of code, or anything called the answer. */
export function readReplyLoosely(text: string): Call[] {
  const [block, answer] = [LOOSE_BLOCK.exec(text), LOOSE_ANSWER.exec(text)];
  if (block?.[1]?.trim() && (!answer || block.index < answer.index)) {
    return [callTo(bashAction, { script: block[1].trim() })];
  }
  if (answer) return [callTo(answerAction, { answer: strip(answer[1] ?? answer[2] ?? '', '*`" ') })];
  return LOOSE_FINISH.test(text) ? [FINISH] : [];
}
