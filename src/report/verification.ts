import type { Run } from '../store/run.ts';
import type { Mark } from './mark.ts';

/** Whether replay has contradicted a run, which then gets no rank. */
export const isDisproved = ({ verification }: Run): boolean => Boolean(verification?.changed);

/** What replay has shown of a run. One that was played here needs no mark until it is verified. */
export function verificationMark({ origin, verification }: Run): Mark | undefined {
  if (!verification)
    return (
      origin && { text: 'not verified', tone: 'warn', meaning: 'Its scores are as its sender gave them.' }
    );
  if (verification.changed > 0)
    return { text: 'changed', tone: 'bad', meaning: 'Its replies do not give the scores that it claims.' };
  if (verification.unverifiable > 0)
    return { text: 'unverifiable', tone: 'warn', meaning: 'Not all of it can be played again.' };
  return { text: 'verified', tone: 'good', meaning: 'Its replies give these scores, whoever wrote them.' };
}
