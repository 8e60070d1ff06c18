import { requestAt } from '../../core/transcript.ts';
import type { Deed, Story } from '../../envs/kit/diagnosis.ts';

/** The first step whose request no longer held the task. */
export function findLostTask({ log, deeds }: Story): Deed | undefined {
  const task = log.opening?.say?.text;
  const cuts = deeds.filter(({ prompt }) => prompt.omitted);
  const isLost = (deed?: Deed): boolean =>
    deed !== undefined &&
    task !== undefined &&
    !requestAt(log, deed.number - 1)?.messages.some(({ content }) => content.includes(task));
  // The omitted stretch only grows, so if the last request still has the task, the earlier ones need no check.
  return isLost(cuts.at(-1)) ? cuts.find(isLost) : undefined;
}
