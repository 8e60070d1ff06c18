import { sum } from '../../core/statistics.ts';
import type { Verdict } from '../kit/verdict.ts';
import type { CardsTask } from './task.ts';
import { FULL_HP, living, type Player } from './world/engine.ts';

/** The share of the score that damage earns. A win earns the rest, and always comes with full damage. */
const DAMAGE_WEIGHT = 0.3;
/** The most progress that a game can show without a win. */
const LOSER_PROGRESS = 2 / 3;

interface Game {
  agent: Player;
  opponent: Player;
  /** Absent if the agent forfeited before either side had won. */
  won?: boolean;
}

function describeEnd({ opponent: name }: CardsTask, { agent, opponent, won }: Game): string {
  if (won === undefined) return '';
  const survivors = living((won ? agent : opponent).team).length;
  const margin = survivors > 0 ? `with ${survivors} fish left` : 'as the last to move, with both teams gone';
  return `The ${won ? 'agent' : `${name} opponent`} won, ${margin}.`;
}

/** A win scores 1, and a loss scores for the damage done. A forfeit counts as a loss upstream, and 0 in built-in games. */
export function grade(task: CardsTask, game: Game): Verdict {
  const { agent, opponent, won } = game;
  const total = sum(opponent.team.map(({ position }) => task.start?.enemy[position]?.hp ?? FULL_HP));
  const damage = opponent.team.reduce((left, { hp }) => left - hp, total);
  // The opponent also hurts its own fish, which must not count as progress for an agent that never moved.
  const progress = won ? 1 : agent.plays.length > 0 ? (LOSER_PROGRESS * damage) / total : 0;
  const metrics = {
    'win rate': Number(won ?? false),
    'damage rate': damage / total,
    ...(!task.official && { progress }),
  };
  const ending = describeEnd(task, game);
  if (won) return { score: 1, reason: ending, metrics };
  if (won === undefined && !task.official) return { score: 0, reason: ending, metrics };
  const reason = `${ending} The enemy lost ${damage} of its ${total} HP, which earns part of the score.`;
  return { score: (DAMAGE_WEIGHT * damage) / total, reason: reason.trimStart(), metrics };
}
