import type { Environment } from '../core/environment.ts';
import type { Episode, LoggedTurn } from '../core/episode.ts';

/** An episode as a student may see it: without the grader's reason, or the last scene, which may show the solution. */
export function conceal({ result, log }: Episode, environment: Environment, until = 'you pass'): Episode {
  if (result.score === 1) return { result, log };
  function hide({ outcome, scene, ...turn }: LoggedTurn): LoggedTurn {
    if (outcome || scene === undefined) return { ...turn, services: undefined };
    return {
      ...turn,
      services: undefined,
      scene: environment.concealScene?.(scene, until) ?? scene,
    };
  }
  return {
    result: { ...result, reason: undefined, metrics: undefined },
    log: {
      opening: log.opening && hide(log.opening),
      steps: log.steps.map((step) => ({ ...step, turn: hide(step.turn) })),
      tail: log.tail,
    },
  };
}
