import { argumentOf, blame, type Diagnosis, type Story } from '../../kit/diagnosis.ts';
import { oversightIn } from '../../kit/hard.ts';
import { writes } from './change.ts';

const FIRST_HARD_LEVEL = 4;
const MAKES_VIEW = /\bcreate\s+(?:or\s+replace\s+)?view\b/i;

/** Why a hard task failed, where the grader found an oversight, a wrong row or a wrong view. */
export function explainHard({
  result: { reason = '', status, level = 0 },
  deeds,
  last,
}: Story): Diagnosis | undefined {
  if (status !== 'completed') return undefined;
  const oversight = oversightIn(reason);
  if (oversight)
    return blame(
      'missed-requirement',
      last,
      `Step ${last.number} finished with a wrong result. ${oversight}`,
    );
  // The log keeps too few rows of a hard task's tables to show which statement wrote a wrong one.
  const writer = deeds.findLast((deed) => writes(deed) && !deed.error);
  if (level >= FIRST_HARD_LEVEL && writer && reason.startsWith('In the table '))
    return blame(
      'wrong-approach',
      writer,
      `Step ${writer.number} was the last to write, and left the data wrong. ${reason}`,
    );
  if (!reason.startsWith('The view ')) return undefined;
  const maker = deeds.findLast(
    ({ action, error }) => !error && action.calls.some((call) => MAKES_VIEW.test(argumentOf(call))),
  );
  return maker
    ? blame('wrong-approach', maker, `Step ${maker.number} was the last to make a view. ${reason}`)
    : blame(
        'missed-requirement',
        last,
        `The task asked for a view, but step ${last.number} finished with none made.`,
      );
}
