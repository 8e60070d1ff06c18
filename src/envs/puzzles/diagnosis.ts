import { argumentOf, blame, deedText, withNote, type Deed, type Diagnoser } from '../kit/diagnosis.ts';
import { areAlike } from '../kit/diagnosis/values.ts';
import { WORDING } from './rules/wording.ts';
import type { PuzzleScene } from './scene.ts';

/** The part of a reason that says what was found and what was not. */
const FINDINGS = /Found \d+ of .*/s;

const questionOf = ({ action }: Deed): string => argumentOf(action.calls[0]);
const verdictOf = ({ turn }: Deed): string | undefined =>
  (turn.scene as PuzzleScene | undefined)?.round?.verdict;
const wordings = Object.values(WORDING);

/** A host that says more than yes or no names the fact that it took the question to be about. */
const namesFact = (deed: Deed): boolean =>
  ['yes', 'no', 'irrelevant'].includes(verdictOf(deed) ?? '') && deed.shown.split(' ').length > 3;

export const diagnoser: Diagnoser = {
  errorOf(deed) {
    if (deed.shown.startsWith('Call ask,')) return 'made a call with no question';
    if (deed.shown.startsWith('Ask one question'))
      return `asked ${deedText(deed)}, which is not one short question that can be answered yes or no`;
    const isKnown = wordings.some(({ alreadyInStory }) => deed.shown === alreadyInStory);
    return isKnown ? `asked ${deedText(deed)}, which the story already says` : undefined;
  },
  rewords: (deed, earlier) => namesFact(deed) || areAlike(questionOf(deed), questionOf(earlier)),
  refine({ result, last }, general) {
    const findings = FINDINGS.exec(result.reason ?? '')?.[0];
    if (result.status === 'completed' && wordings.some(({ givesUp }) => givesUp.test(questionOf(last))))
      return withNote(
        blame('gave-up', last, `Step ${last.number} gave up with ${deedText(last)}.`),
        findings,
      );
    return general.cause === 'loop' || general.cause === 'out-of-steps'
      ? withNote(general, findings)
      : undefined;
  },
};
