import { isRecord } from '../../core/json.ts';
import { sum } from '../../core/statistics.ts';
import { count } from '../../lib/words.ts';
import {
  blame,
  deedText,
  quote,
  RAN_OUT,
  sceneAfter,
  trailing,
  type Deed,
  type Diagnoser,
  type Diagnosis,
  type Story,
} from '../kit/diagnosis.ts';
import type { CardsScene } from './scene.ts';
import { isDropped, judge } from './world/calls.ts';
import { KINDS, SKILLS, type Fish } from './world/engine.ts';

const ILLEGAL = /^That move is not legal\. (.*) Try again\./;
/** An Infight or two can pay off in the attacks that follow. This many in a row cannot. */
const TOO_MANY = 3;

const played = ({ deeds }: Story, tool: string): Deed[] =>
  deeds.filter(({ action, error }) => !error && action.calls[0]?.tool === tool);

function isInfight({ action: { calls } }: Deed): boolean {
  const { pick_fish: fish, action } = isRecord(calls[0]?.args) ? calls[0].args : {};
  return action === 'active' && KINDS.some((kind) => kind === fish && SKILLS[kind].active === 'Infight');
}

function blameInfights(story: Story): Diagnosis | undefined {
  const attacks = played(story, 'act');
  const [first, ...later] = attacks
    .map((_, at) => trailing(attacks.slice(0, at + 1), isInfight))
    .reduce((longest, streak) => (streak.length > longest.length ? streak : longest), []);
  if (!first || later.length + 1 < TOO_MANY) return undefined;
  return blame(
    'wrong-approach',
    first,
    `From step ${first.number} on it used Infight ${later.length + 1} times in a row. That hurts one of its own fish, and no enemy.`,
  );
}

/** A right guess cannot be made again, so a guess that was made before is known to be wrong. */
function blameGuesses(story: Story): Diagnosis | undefined {
  const guesses = played(story, 'guess').filter(({ turn }) =>
    (turn.scene as CardsScene | undefined)?.news.some(
      ({ byAgent, move }) => byAgent && move.type === 'guess',
    ),
  );
  const texts = guesses.map(deedText);
  const [first, ...later] = guesses.filter((_, at) => texts.indexOf(texts[at] ?? '') < at);
  if (!first || later.length + 1 < TOO_MANY) return undefined;
  return blame(
    'loop',
    first,
    `Step ${first.number} repeated ${deedText(first)}, which it had been told was wrong. ${count(later.length, 'more guess', 'more guesses')} were wasted so, and each right one would have cost every enemy 50 HP.`,
  );
}

function blameLoss(story: Story): Diagnosis | undefined {
  const { result, log } = story;
  const attacks = played(story, 'act');
  const healthOf = (team: Fish[]): number => sum(team.map(({ hp }) => hp));
  const standingAfter = ({ number }: Deed): [own: number, enemy: number] => {
    const { own = [], enemy = [] } = sceneAfter<CardsScene>(log, number) ?? {};
    return [healthOf(own), healthOf(enemy)];
  };
  const [turning] = trailing(attacks, (deed) => standingAfter(deed)[0] < standingAfter(deed)[1]);
  if (turning) {
    const [own, enemy] = standingAfter(turning);
    return blame(
      'wrong-approach',
      turning,
      `It was outplayed. After step ${turning.number}, ${deedText(turning)}, and the enemy's reply, its team had ${own} HP against ${enemy}, and it never caught up.`,
    );
  }
  const latest = attacks.at(-1);
  return (
    latest &&
    blame(
      'wrong-approach',
      latest,
      `It played the game to its end and lost, with its last attack at step ${latest.number}. The log singles out no earlier move. ${result.reason ?? ''}`.trim(),
    )
  );
}

export const diagnoser: Diagnoser = {
  // An official game, and the last attempt in any game, say nothing of a move that is not legal.
  errorOf(deed, log) {
    const board = sceneAfter<CardsScene>(log, deed.number - 1);
    const moves = deed.action.calls.filter(({ tool }) => tool === 'guess' || tool === 'act');
    const rulings = board ? moves.map((call) => judge(call, board.phase, board)) : [];
    const move = rulings.find((ruling) => typeof ruling !== 'string');
    if (board && move)
      return isDropped(move, board)
        ? `tried ${deedText(deed)}, which the official game throws away`
        : undefined;
    const why = rulings.find((ruling) => typeof ruling === 'string') ?? ILLEGAL.exec(deed.shown)?.[1];
    return why && `tried ${deedText(deed)}, which is not legal: ${quote(why)}`;
  },
  refine(story, general) {
    const { result, last } = story;
    if (result.status === 'completed' && !last.error && !last.action.unread)
      return blameInfights(story) ?? blameGuesses(story) ?? blameLoss(story);
    return RAN_OUT.includes(general.cause) ? (blameInfights(story) ?? blameGuesses(story)) : undefined;
  },
};
