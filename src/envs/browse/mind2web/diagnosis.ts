import { argumentOf, blame, sceneAfter, type Deed, type Diagnosis, type Story } from '../../kit/diagnosis.ts';
import { letterOf, type StepScene } from './scene.ts';

/** Like the grader's reason, these sentences quote nothing from the page, because the test set must not be passed on. */

const operationOf = (action: string): string => action.split(' ')[0] || 'no operation';

function answererOf({ deeds }: Story, round: number): Deed | undefined {
  return deeds.find(({ turn }) => (turn.scene as StepScene | undefined)?.rounds[round]?.pick !== undefined);
}

/** A log without scenes does not show which element was the right one, and its earlier replies may be examples. */
function explainLogged({ last }: Story): Diagnosis | undefined {
  if (last.action.unread) return undefined;
  const text =
    argumentOf(last.action.calls[0]) === 'A'
      ? `Step ${last.number}, the last round, chose none of the elements.`
      : `Step ${last.number} made the final choice, and its element or its operation is not the recorded one.`;
  return blame('wrong-approach', last, text);
}

export function explainChoice(story: Story): Diagnosis | undefined {
  const { rounds = [], truth } = sceneAfter<StepScene>(story.log) ?? {};
  if (!truth) return explainLogged(story);
  const { right, action, prediction } = truth;
  const at = rounds.findLastIndex(({ choices }) => choices.some(({ node }) => right.includes(node)));
  const [round, deed] = [rounds[at], answererOf(story, at)];
  if (!round || !deed) return undefined;

  const letterFor = (nodes: string[]): string =>
    letterOf(round.choices.findIndex(({ node }) => nodes.includes(node)));
  const offered = `Step ${deed.number} was offered the right element as ${letterFor(right)}`;
  const quitter = story.deeds.slice(0, deed.number).find(({ reply }) => reply.givesUp);
  if (quitter) return blame('gave-up', quitter, `The agent gave up at step ${quitter.number}.`);
  if (deed.action.unread) return blame('format', deed, `${offered}, but its reply held no choice.`);
  if (!round.pick || !right.includes(round.pick.node))
    return blame(
      'wrong-approach',
      deed,
      `${offered}, but chose ${round.pick ? letterFor([round.pick.node]) : 'none'}.`,
    );
  if (!prediction || !right.includes(prediction.node)) return undefined;
  const [given, wanted] = [prediction.action, action].map(operationOf);
  const slip =
    given === wanted ? `gave ${given} another value than was recorded` : `the operation should be ${wanted}`;
  return blame('wrong-approach', deed, `Step ${deed.number} chose the right element, but ${slip}.`);
}
