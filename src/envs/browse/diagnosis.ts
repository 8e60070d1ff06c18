import { plainError, type Diagnoser, type Story } from '../kit/diagnosis.ts';
import { answerOf, explainVisit } from './live/diagnosis.ts';
import { explainChoice } from './mind2web/diagnosis.ts';

/** A recorded page asks its question anew in each round. Upstream's own logs are all of this kind. */
const isRecorded = ({ result, log }: Story): boolean =>
  Boolean(result.imported) || log.opening?.briefing === 'fresh';

export const diagnoser: Diagnoser = {
  // The same click on another page is no repeat. The elements' numbers could be mistaken for an answer.
  shownIn: (observation, page = '') =>
    observation.startsWith('Error: ') ? observation : observation + page.replace(/^( *)\[\d+\] /gm, '$1'),
  errorOf: (deed) =>
    deed.turn.outcome?.status === 'invalid-format'
      ? 'made a call that is not one of the actions'
      : plainError(deed),
  answerOf: (story) => (isRecorded(story) ? undefined : answerOf(story)),
  refine: (story, general) => (isRecorded(story) ? explainChoice : explainVisit)(story, general),
};
