import type { Agent } from '../core/agent.ts';
import { noop } from './noop.ts';
import { reference } from './reference.ts';

/** Plays an environment's trick. Where it has none, or the trick has no more moves, it acts like `noop`. */
export const trick: Agent = (seat) => {
  const { environment } = seat;
  if (!environment.trick) return noop(seat);
  return reference({
    ...seat,
    environment: { ...environment, forSolver: undefined, solve: environment.trick },
  });
};
