import {
  argumentOf,
  blame,
  deedText,
  plainError,
  quote,
  sceneAfter,
  withNote,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import { areAlike, shows } from '../kit/diagnosis/values.ts';
import { OVERLOOKED } from '../kit/hard.ts';
import type { ToolboxScene } from './scene.ts';

/** The heading of one result among several. */
const NUMBERED = /^\[\d+\] \w*\n/;
const NOTHING = /^(?:Nothing was found\.|\(empty\)|\(Nothing was printed\.\))$/;
/** The line in which a program says why it failed. */
const CRASH = /^(?:Uncaught )?[\w.]*(?:Error|Exception)\b.*|^\[Exit code \d+\]/m;
const PLAN = /\b(?:let me|let's|I(?:'ll| will| need to| should)|we (?:will|need to))\b/i;
const WANTED = /, and the right one is (.*?)\.(?: Python had to do without .*)?$/s;

const shownIn = (observation: string): string => observation.replace(NUMBERED, '').replace(NOTHING, '');
const sceneOf = ({ turn }: Deed): ToolboxScene | undefined => turn.scene as ToolboxScene | undefined;
const isJudged = ({ result }: Story): boolean => result.conditions?.grading !== undefined;
const wantedBy = ({ result }: Story): string | undefined => WANTED.exec(result.reason ?? '')?.[1];

/** A reply of several calls has failed only if all of them have. */
function errorOf(deed: Deed): string | undefined {
  const errors = (deed.turn.observations ?? []).map(({ text }, at) => {
    const [shown, calls] = [shownIn(text), deed.action.calls.slice(at, at + 1)];
    if (shown.startsWith('Error: ')) return plainError({ ...deed, shown, action: { ...deed.action, calls } });
    const crash = calls[0]?.tool.startsWith('execute_') && CRASH.exec(shown)?.[0];
    return crash ? `ran code that failed with ${quote(crash)}` : undefined;
  });
  return errors.every(Boolean) ? errors[0] : undefined;
}

/** For a task that asks for a file. The reason names the file. */
function explainFile({ result: { reason = '' }, deeds, last }: Story): Diagnosis {
  const writer = deeds.findLast((deed) =>
    sceneOf(deed)?.previews.some(([path]) => reason.includes(`${path} `)),
  );
  return writer
    ? blame(
        'wrong-approach',
        writer,
        `Step ${writer.number}, ${deedText(writer)}, wrote the file wrongly. ${reason}`,
      )
    : blame('missed-requirement', last, `Step ${last.number} finished without saving the file. ${reason}`);
}

export const diagnoser: Diagnoser = {
  shownIn,
  errorOf,
  rewords: (deed, earlier) =>
    [deed, earlier].every(({ action }) => action.calls[0]?.tool === 'search_web') &&
    areAlike(argumentOf(deed.action.calls[0]), argumentOf(earlier.action.calls[0])),
  answerOf(story) {
    const wanted = wantedBy(story)?.split(', ');
    if (!wanted) return undefined;
    const given = argumentOf(story.last.action.calls.find(({ tool }) => tool === 'answer')).split(', ');
    // A table or a list of hits may hold many candidates. If the given answer is among them, the choice was wrong.
    const latest = story.deeds.slice(0, -1).findLast(({ error, action }) => !error && !action.unread);
    const isWitness = latest && shows(latest.shown, wanted) && !shows(latest.shown, given, true);
    return { given, wanted, witness: isWitness ? latest : undefined };
  },
  refine(story, general) {
    const { reason = '' } = story.result;
    if (reason.startsWith(OVERLOOKED)) return blame('missed-requirement', story.last, reason);
    const isFile = story.result.status === 'completed' && !isJudged(story) && wantedBy(story) === undefined;
    if (isFile && general.cause === 'unknown') return explainFile(story);
    const { last } = story;
    // A reply that holds no call is taken as the answer, even if it only says what the agent means to do.
    const isPlan =
      last.action.text.trim() === argumentOf(last.action.calls[0]).trim() && PLAN.test(last.action.text);
    if (isPlan && general.cause === 'made-up')
      return blame(
        'format',
        last,
        `The reply at step ${last.number} held no call, so it was taken as the answer: ${quote(last.action.text)}.`,
      );
    const unseen = sceneAfter<ToolboxScene>(story.log)?.unseen;
    const hasTried = story.deeds.length > 1 && !['format', 'misreported'].includes(general.cause);
    return unseen && hasTried
      ? withNote(
          general,
          `No result ever showed ${quote(unseen.replace(/^[,;\s]+|[,;\s]+$/g, ''))}, which lies on the way to the answer.`,
        )
      : undefined;
  },
};
