import type { Move, Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { readPrompt } from './built-in-prompt.ts';
import { callFor, playableAttacks, type Board } from './calls.ts';
import { imagine, likeliestGuess, possibleLineUps } from './clues.ts';
import { guessable, KINDS, PASS, type Guess, type Kind } from './engine.ts';
import type { CardsScene } from './scene.ts';
import { bestAttack } from './search.ts';
import type { CardsTask } from './task.ts';

const latestScene = (turns: Turn[]): CardsScene => turns.findLast(({ scene }) => scene)?.scene as CardsScene;

/** A built-in game is read from the prompt alone. The official line-up is always the one in the rules. */
function perceive({ official, enemy }: CardsTask, turns: Turn[]): { board: Board; lineUps: Kind[][] } {
  if (official) return { board: latestScene(turns), lineUps: [enemy] };
  const prompt = turns.findLast(({ briefing }) => briefing)?.say?.text ?? '';
  const { clues, ...teams } = readPrompt(prompt);
  return { board: { official, ...teams }, lineUps: possibleLineUps(clues) };
}

function choose(task: CardsTask, turns: Turn[]): Move {
  const { board, lineUps } = perceive(task, turns);
  if (turns.at(-1)?.conversation === 'guess') {
    const thought =
      lineUps.length === 1
        ? 'Only one line-up fits what I know.'
        : `${lineUps.length} line-ups fit the clues. This guess is right in the most of them.`;
    return { thought, calls: [callFor(likeliestGuess(board.enemy, lineUps), board)] };
  }
  const attack = bestAttack(board.own, imagine(board.enemy, lineUps), playableAttacks(board));
  return {
    thought: "This leaves me best off after the enemy's best reply.",
    calls: [callFor(attack, board)],
  };
}

export function* solve(task: CardsTask, opening: Turn): Solver {
  const turns = [opening];
  while (!turns.at(-1)?.outcome) turns.push(yield choose(task, turns));
}

/** Uniform over the legal guesses, or over the attacks that will be played. */
export function randomCall(turns: Turn[], random: Random): Call {
  const scene = latestScene(turns);
  if (scene.phase === 'act') return callFor(random.pick(playableAttacks(scene)), scene);
  const guesses = guessable(scene.enemy).flatMap(({ position: target }) =>
    KINDS.map((kind): Guess => ({ type: 'guess', target, kind })),
  );
  return callFor(guesses.length > 0 ? random.pick(guesses) : PASS, scene);
}
