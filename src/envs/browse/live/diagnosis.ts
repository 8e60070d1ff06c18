import {
  argumentOf,
  blame,
  RAN_OUT,
  sceneAfter,
  withNote,
  type Answer,
  type Deed,
  type Diagnosis,
  type Story,
} from '../../kit/diagnosis.ts';
import { shows } from '../../kit/diagnosis/values.ts';
import { OVERLOOKED } from '../../kit/hard.ts';
import { describeFaults, recordKey } from './grader/faults.ts';
import type { Change, Fault, LiveScene, Review } from './scene.ts';

const SAYS_IMPOSSIBLE = /^\W*n\/a\W*$/i;

const reviewOf = ({ log }: Story): Review | undefined => sceneAfter<LiveScene>(log)?.review;
const deedOf = ({ turn }: Deed): LiveScene['deed'] => (turn.scene as LiveScene | undefined)?.deed;
const givenBy = ({ last }: Story): string => argumentOf(last.action.calls[0]);

/** Starts a sentence, as in `Step 3 clicked button "Save"`. */
function tell(deed: Deed): string {
  const told = deedOf(deed)?.told ?? '';
  return `Step ${deed.number} ${told.charAt(0).toLowerCase()}${told.slice(1)}`;
}

/** The steps that changed a value, each with what it made of it. */
function writesTo({ deeds }: Story, { path }: Fault): { deed: Deed; is: Change['is'] }[] {
  const key = JSON.stringify(path);
  return deeds.flatMap((deed) =>
    (deedOf(deed)?.changes ?? []).flatMap(({ path, is }) =>
      JSON.stringify(path) === key ? { deed, is } : [],
    ),
  );
}

/** What the agent did to a value that ended wrong. It is `undefined` if the agent never touched it. */
function blameFault(story: Story, fault: Fault, faults: Fault[]): Diagnosis | undefined {
  const writes = writesTo(story, fault);
  const writer = writes.at(-1)?.deed;
  if (!writer) return undefined;
  const [told] = describeFaults(
    faults.filter(
      (other) =>
        other === fault ||
        (fault.wanted === undefined && fault.was === undefined && recordKey(other) === recordKey(fault)),
    ),
  );

  if (fault.wanted === undefined) {
    const first = writes[0]?.deed ?? writer;
    const meant = faults.filter(
      (other) =>
        other.wanted !== undefined &&
        other.path.at(-1) === fault.path.at(-1) &&
        writesTo(story, other).length === 0,
    );
    const [instead] = describeFaults(
      faults.filter((other) => meant[0] && recordKey(other) === recordKey(meant[0])),
    );
    return instead
      ? blame('wrong-approach', first, `${tell(first)} That was the wrong one. ${instead}`)
      : blame('side-effect', first, `${tell(first)} ${told}`);
  }

  const right = writes.findIndex(({ is }) => is === fault.wanted);
  const undoer = right >= 0 && writes[right + 1]?.deed;
  if (undoer)
    return blame(
      'side-effect',
      undoer,
      `${tell(undoer)} That undid what step ${writes[right]?.deed.number} had done rightly. ${told}`,
    );

  // A form is filled in before it is sent, so the value may have been chosen some steps earlier.
  const chooser = story.deeds
    .slice(0, writer.number)
    .findLast(
      (deed) =>
        !deed.error && typeof fault.is !== 'boolean' && shows(deedOf(deed)?.told ?? '', [String(fault.is)]),
    );
  if (chooser) return blame('wrong-approach', chooser, `${tell(chooser)} ${told}`);
  const isDefault = fault.was === undefined;
  return isDefault
    ? blame(
        'missed-requirement',
        writer,
        `${tell(writer)} That sent a form in which something was still to be set. ${told}`,
      )
    : blame('wrong-approach', writer, `${tell(writer)} ${told}`);
}

export function answerOf(story: Story): Answer | undefined {
  const wanted = reviewOf(story)?.answer;
  if (wanted === undefined) return undefined;
  const page = story.deeds.slice(0, -1).findLast(({ error, action }) => !error && !action.unread);
  const witness = page && shows(page.shown, [wanted]) ? page : undefined;
  return { given: [givenBy(story)], wanted: [wanted], witness };
}

export function explainVisit(story: Story, general: Diagnosis): Diagnosis | undefined {
  const { result, last } = story;
  const { faults = [], impossible, answer } = reviewOf(story) ?? {};
  if (result.status === 'completed' && result.reason?.includes(OVERLOOKED))
    return blame('missed-requirement', last, result.reason);
  const [harm] = faults
    .flatMap((fault) => blameFault(story, fault, faults) ?? [])
    .sort((a, b) => a.step - b.step);
  if (harm) return harm;

  const [undone] = describeFaults(faults);
  if (result.status !== 'completed')
    return RAN_OUT.includes(general.cause) ? withNote(general, undone) : undefined;
  const stopped = `Step ${last.number} stopped.`;
  if (SAYS_IMPOSSIBLE.test(givenBy(story)) && reviewOf(story))
    return impossible
      ? blame(
          'made-up',
          last,
          `Step ${last.number} declared the task impossible before any page had shown that ${impossible}.`,
        )
      : blame('gave-up', last, `Step ${last.number} declared the task impossible, but it can be done.`);
  if (general.cause !== 'unknown' || answer !== undefined) return undefined;
  if (impossible) return blame('missed-requirement', last, `${stopped} ${result.reason}`);
  return undone
    ? blame('missed-requirement', last, `Step ${last.number} stopped with the task undone. ${undone}`)
    : undefined;
}
