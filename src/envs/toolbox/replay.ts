import type { ReplayHooks } from '../../core/environment.ts';
import type { Step } from '../../core/episode.ts';
import type { Attachment, ToolboxTask } from './task.ts';

/** Code can read a clock or run out of time, and each browser decodes media in its own way. Both load large engines. */
const CODE_OR_MEDIA = /^execute_|image|video|audio/;
/** The browser draws these, so their bytes differ between machines. */
const DRAWN: Attachment['type'][] = ['scan', 'video', 'counters'];

function isPlain({ attachments }: ToolboxTask, steps: Step[]): boolean {
  const tools = steps.flatMap(({ action }) => action.calls.map(({ tool }) => tool));
  return (
    !tools.some((tool) => CODE_OR_MEDIA.test(tool)) && !attachments.some(({ type }) => DRAWN.includes(type))
  );
}

export const replay: ReplayHooks<ToolboxTask> = {
  repeats: isPlain,
  isHeavy: (task, { log }) => !isPlain(task, log.steps),
};
