import { importedOf } from '../../core/episode.ts';
import { requestAt } from '../../core/transcript.ts';
import {
  blame,
  deedText,
  quote,
  trailing,
  type Deed,
  type Diagnosis,
  type Story,
} from '../../envs/kit/diagnosis.ts';
import { count } from '../../lib/words.ts';
import { blameErrors, copyNote, saysItGivesUp } from '../../envs/kit/diagnosis/words.ts';
import { actionKey } from './story.ts';

/** The general causes of an episode that a limit or a rule ended. */

/** An agent is stuck from a step on if at least this share of the steps from there got it nowhere. */
const STUCK = 0.6;

function blameUnread(story: Story, [first, ...later]: [Deed, ...Deed[]]): Diagnosis {
  const { number, action, reply, inner } = first;
  const { fault, problem } = action.unread ?? {};
  const again = later.length > 0 ? ` So did ${count(later.length, 'later reply', 'later replies')}.` : '';
  // A model's empty reply has token counts. One without them is an agent's way of doing nothing.
  if (fault === 'empty' && !reply.usage && !story.result.imported)
    return blame('gave-up', first, `From step ${number} on, the agent sent nothing.`);
  if (fault === 'refused' || (fault === 'format' && saysItGivesUp(action.text)))
    return blame(
      'gave-up',
      first,
      `At step ${number} the agent took no action, and said ${quote(action.text)}.`,
    );
  if (story.result.protocol === 'tools' && inner?.length && !requestAt(story.log, number - 1)?.tools)
    return blame(
      'format',
      first,
      `At step ${number} the agent's code offered the model no tools, so it called none. Pass them with generate(messages, { tools }), or choose the lenient protocol.`,
    );
  const said = fault === 'format' ? ` It said ${quote(action.text)}.` : '';
  return blame(
    'format',
    first,
    `The reply at step ${number} held no action.${again} ${problem}${said}${copyNote(story, first)}`,
  );
}

function blameLoop(story: Story, first: Deed): Diagnosis {
  const later = story.deeds.slice(first.number - 1);
  const idle = later.filter(({ repeats }) => repeats).length;
  const rest =
    later.length > 1 ? ` From there, ${idle} of ${later.length} steps repeated an earlier one.` : '';
  const got = first.repeats?.shown.trim() ? `, which had given ${quote(first.repeats.shown, 60)}` : '';
  const text = `Step ${first.number} repeated step ${first.repeats?.number}, ${deedText(first)}${got}.${rest}`;
  return blame('loop', first, text + copyNote(story, first));
}

/** The first step from which most of what followed was a repeat, an error or no action at all. */
function findStuck(deeds: Deed[], starts: (deed: Deed) => unknown, least: number): Deed | undefined {
  let [idle, found] = [0, undefined as Deed | undefined];
  for (const deed of deeds.toReversed()) {
    if (deed.repeats ?? deed.error ?? deed.action.unread) idle++;
    if (starts(deed) && idle >= least && idle >= STUCK * (deeds.length - deed.number + 1)) found = deed;
  }
  return found;
}

export function diagnoseUnfinished(story: Story): Diagnosis {
  const { result, deeds, last } = story;
  const ranOut = result.status === 'task-limit' || result.status === 'context-limit';
  /** Upstream's client has left the repeated steps out of its log. */
  const isAbridged = importedOf(result)?.repeatsLeftOut === true;
  const least = isAbridged ? 1 : 2;

  const loop = findStuck(deeds, ({ repeats, error }) => repeats && !error, ranOut ? least : 1);
  const isFailure = ({ error, action }: Deed): unknown => error ?? action.unread;
  const failures = trailing(deeds, isFailure);
  if (failures.length >= (ranOut ? Math.min(loop ? 2 : least, deeds.length) : 1)) {
    const unread = failures.filter(({ action }) => action.unread) as [Deed, ...Deed[]];
    const errors = failures.filter(({ error }) => error) as [Deed, ...Deed[]];
    const isFormat = ranOut ? unread.length > errors.length : last.action.unread;
    return isFormat ? blameUnread(story, unread) : blameErrors(errors);
  }

  const isRepeated = trailing(deeds, (deed) => actionKey(deed) === actionKey(last)).length > 2;
  if (!ranOut && !isRepeated && !isAbridged)
    return blame(
      'bad-call',
      last,
      `Step ${last.number}, ${deedText(last)}, ended the episode. ${result.reason ?? ''}`.trim(),
    );

  if (loop) return blameLoop(story, loop);
  if (isAbridged)
    return blame(
      'loop',
      last,
      `After step ${last.number}, ${deedText(last)}, the log has nothing new, and it leaves out steps that were repeats.`,
    );

  const stuck = findStuck(deeds, isFailure, 3);
  const since = stuck ? deeds.slice(stuck.number - 1) : [];
  if (stuck?.error) return blameErrors([stuck, ...since.slice(1).filter(({ error }) => error)]);
  if (stuck) return blameUnread(story, [stuck, ...since.slice(1).filter(({ action }) => action.unread)]);

  const limit = result.status === 'context-limit' ? "outgrew the model's context" : 'reached the step limit';
  return blame(
    'out-of-steps',
    last,
    `It ${limit} after ${count(deeds.length, 'step')}, and was still trying new things. Its last was ${deedText(last)}.`,
  );
}
