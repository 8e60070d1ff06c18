import type { NoReturn } from '../run/no-return.ts';

export const titleOf = ({ isFinal }: NoReturn): string =>
  isFinal ? 'Point of no return' : 'Point of no return, unless undone';

export function describeNoReturn({ step, text, isFinal }: NoReturn): string {
  return isFinal
    ? `${text} No action undoes that, so after step ${step} the task could no longer be passed.`
    : `${text} After step ${step} the task could be passed only by undoing that, and no later step did.`;
}
