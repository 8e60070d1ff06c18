import { requestAt } from '../../../core/transcript.ts';
import { blame, trailing, type Deed, type Diagnosis, type Story } from '../diagnosis.ts';
import { count } from '../../../lib/words.ts';

/** Sentences and wordings that several causes share. */

const GIVES_UP =
  /\b(?:give up|giving up|gave up|do nothing|(?:i|we) (?:can ?not|can't|am unable|are unable|won't|will not|do not know|don't know)|unable to|not possible|impossible|can ?not be (?:done|determined|answered|completed)|insufficient (?:data|information)|not enough (?:data|information))\b/i;

/** Whoever says what is still needed, or what comes next, means to go on. */
const GOES_ON =
  /\?|\b(?:yet|until|let me|let's|i need to|(?:i|we)(?:'ll| will| should)(?! not| do nothing| give up| stop))\b/i;

export function saysItGivesUp(text: string): boolean {
  const plain = text.replaceAll('’', "'");
  return GIVES_UP.test(plain) && !GOES_ON.test(plain);
}

/** Calls that failed one after another, and were never mended. */
export function blameErrors([first, ...retries]: [Deed, ...Deed[]], ending = ''): Diagnosis {
  const how = retries.every(({ error }) => error === first.error) ? 'repeated that' : 'failed too';
  const retried = retries.length > 0 && `${count(retries.length, 'retry', 'retries')} ${how}.`;
  return blame(
    'bad-call',
    first,
    [`Step ${first.number} ${first.error}.`, retried, ending].filter(Boolean).join(' '),
  );
}

/** The calls at the end of `work` that failed, if any did and the agent then finished. */
export function blameUnmended({ last }: Story, work: Deed[], hasGivenUp = false): Diagnosis | undefined {
  const [first, ...retries] = trailing(work, ({ error }) => error);
  if (!first) return undefined;
  if (retries.length > 0 || hasGivenUp)
    return blameErrors([first, ...retries], `Step ${last.number} then finished.`);
  return blame(
    'ignored-error',
    first,
    `Step ${first.number} ${first.error}. Step ${last.number} finished without trying again.`,
  );
}

/** Says so if a reply is, word for word, one of the worked example's. */
export function copyNote({ log }: Story, { action }: Deed): string {
  const shown = requestAt(log, 0)?.messages ?? [];
  const isCopy = shown.some(
    ({ role, content }) => role === 'assistant' && content && content.trim() === action.text.trim(),
  );
  return isCopy ? ' That reply is copied from the worked example.' : '';
}
