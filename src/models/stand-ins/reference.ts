import type { Agent } from '../../core/agent.ts';
import type { Move, Solver } from '../../core/environment.ts';
import { turnsOf } from '../../core/episode.ts';
import { noop } from './noop.ts';

/** Plays the environment's reference solver, and does nothing once that has run out of moves. */
export const reference: Agent = (seat) => {
  let solver: Solver | undefined;
  let move: Move | undefined;
  let seen = 0;
  return {
    async reply(request) {
      // After a resume, this takes the solver through the turns that it missed.
      for (const turn of turnsOf(seat.log).slice(seen)) {
        solver ??= seat.environment.solve(seat.task, turn);
        move = solver.next(turn).value ?? undefined;
        seen++;
      }
      return move ? seat.write(move) : noop(seat).reply(request);
    },
  };
};
