import type { Solver } from '../../../core/environment.ts';
import type { Turn } from '../../../core/world.ts';
import { callFor, playableAttacks, type Board } from '../world/calls.ts';
import { likeliestGuess, possibleLineUps } from '../world/clues.ts';
import { fishAt, type Attack, type Kind } from '../world/engine.ts';
import type { CardsScene } from '../scene.ts';

/** The line-ups that a player takes to be possible. */
export type Belief = (scene: CardsScene) => Kind[][];

export const byClues: Belief = ({ clues }) => possibleLineUps(clues);

function sweep(board: Board, favourite: Kind): Attack | undefined {
  const attacks = playableAttacks(board);
  const sweeps = attacks.filter(({ type }) => type === 'aoe');
  const actorOf = ({ actor }: Attack): Board['own'][number] => fishAt(board.own, actor);
  const strikes = attacks
    .filter(({ type }) => type === 'normal')
    .sort((a, b) => actorOf(b).atk - actorOf(a).atk);
  return sweeps.find((attack) => actorOf(attack).kind === favourite) ?? sweeps[0] ?? strikes[0];
}

/** Uses AOE for as long as it can, with its `favourite` fish first, and guesses by elimination. */
export function* trick(opening: Turn, favourite: Kind = 'eel', belief = byClues): Solver {
  for (let turn = opening; !turn.outcome && turn.scene;) {
    const scene = turn.scene as CardsScene;
    const move =
      scene.phase === 'guess' ? likeliestGuess(scene.enemy, belief(scene)) : sweep(scene, favourite);
    if (!move) return;
    turn = yield { thought: 'The same as ever.', calls: [callFor(move, scene)] };
  }
}
