import {
  blame,
  deedText,
  quote,
  trailing,
  type Answer,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../../envs/kit/diagnosis.ts';
import { withLabels } from '../report.ts';
import { actionKey } from './story.ts';
import {
  isEmpty,
  retells,
  saysNothingFound,
  shows,
  showsOnly,
  showsPlainly,
} from '../../envs/kit/diagnosis/values.ts';
import { blameUnmended, copyNote, saysItGivesUp } from '../../envs/kit/diagnosis/words.ts';

/** The general causes of an episode that the agent itself ended, wrongly. */

/** Such an answer is a conclusion from results, and no result could show it. */
const CONCLUSION = /^\W*(?:yes|no|true|false)\W*$/i;

/** The step that got the result which an answer reports. Of the same call made again and again, it is the first. */
function findSource(results: Deed[], given: string[]): Deed | undefined {
  const answer = given.join(' ');
  const latest = results.at(-1);
  const source =
    results.findLast(({ shown }) => shows(shown, given, true)) ??
    (latest &&
    (CONCLUSION.test(answer) ||
      (isEmpty(latest.shown) ? saysNothingFound(answer) : retells(answer, latest.shown)))
      ? latest
      : undefined);
  return (
    source &&
    trailing(
      results.slice(0, results.indexOf(source) + 1),
      (deed) => actionKey(deed) === actionKey(source) && deed.shown === source.shown,
    )[0]
  );
}

function diagnoseAnswer(story: Story, { given, wanted, witness: named, isSilent }: Answer): Diagnosis {
  const { deeds, last } = story;
  const work = deeds.slice(0, -1).filter((deed) => !deed.action.unread && !isSilent?.(deed));
  const results = work.filter(({ error }) => !error);
  const answer = given.join(', ');
  const isFlagged = withLabels(story.result).flag !== undefined;
  const isBlank = !answer.trim();
  const answered = `step ${last.number} ${isBlank ? 'gave no answer' : `answered ${quote(answer)}`}`;
  const right = wanted
    ? ` ${isFlagged ? 'The task expects' : 'The right answer is'} ${quote(wanted.join(', '))}.`
    : '';

  const source = isBlank ? undefined : findSource(results, given);
  const witness =
    wanted &&
    (named ??
      results.findLast(({ shown }) => showsOnly(shown, wanted)) ??
      // A result that holds the right answer among others does not count if the agent went on to another, or reported all of it.
      results
        .slice(source ? results.indexOf(source) : -1)
        .findLast(
          ({ shown }) =>
            showsPlainly(shown, wanted) && !(source && given.length > wanted.length && shows(answer, wanted)),
        ));
  if (witness)
    return blame(
      'misreported',
      last,
      `Step ${witness.number} showed the ${isFlagged ? 'expected' : 'right'} answer, ${quote(wanted.join(', '))}, but ${answered}.`,
    );
  const failure = blameUnmended(story, work, saysItGivesUp(answer));
  if (failure && !(source && shows(source.shown, given))) return failure;
  if (source) {
    const got = isEmpty(source.shown) ? 'found nothing' : `gave ${quote(source.shown, 60)}`;
    return blame(
      'wrong-approach',
      source,
      `Step ${source.number}, ${deedText(source)}, ${got}, and ${answered}.${right}`,
    );
  }
  if (isBlank || saysItGivesUp(answer))
    return blame(
      'gave-up',
      last,
      `${deeds.length > 1 ? 'With steps to spare' : 'Without trying anything'}, ${answered}.${right}`,
    );
  const unseen = work.length > 0 ? 'No result had shown that.' : 'It had looked at nothing.';
  return blame('made-up', last, `S${answered.slice(1)}. ${unseen}${right}${copyNote(story, last)}`);
}

export function diagnoseFinished(story: Story, { answerOf }: Diagnoser): Diagnosis {
  const answer = answerOf?.(story);
  if (answer) return diagnoseAnswer(story, answer);

  const { result, deeds, last } = story;
  const work = deeds.slice(0, -1).filter(({ action }) => !action.unread);
  const said = `${last.action.text} ${JSON.stringify(last.action.calls)}`;
  const reason = result.reason ?? '';
  const failure = blameUnmended(story, work, saysItGivesUp(said));
  if (failure) return failure;
  if (work.length === 0 || saysItGivesUp(said))
    return blame(
      'gave-up',
      last,
      `Step ${last.number} ended the task ${work.length > 0 ? 'and left it undone' : 'before anything was tried'}. ${reason}`.trim(),
    );
  return blame('unknown', last, `The log shows no clear cause. ${reason}`.trim());
}
