import { argumentOf, blame, type Diagnosis, type Story } from '../../kit/diagnosis.ts';
import { oversightIn } from '../grader/oversight.ts';

const MAKES_VIEW = /\bcreate\s+(?:or\s+replace\s+)?view\b/i;

/** Why a hard task failed, where the grader found an oversight or a wrong view. */
export function explainHard({ result: { reason = '', status }, deeds, last }: Story): Diagnosis | undefined {
  if (status !== 'completed') return undefined;
  const oversight = oversightIn(reason);
  if (oversight)
    return blame(
      'missed-requirement',
      last,
      `Step ${last.number} finished with a wrong result. ${oversight}`,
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
