import type { Episode, LoggedTurn } from '../core/episode.ts';
import type { DbScene } from '../envs/db/scene.ts';

/** The database's view shows rows that the agent would have to ask for, and most answers are among them. */
function withoutRows({ tables }: DbScene): DbScene {
  return { tables: tables.map((table) => ({ ...table, rows: [] })) };
}

/** An episode as a student may see it: without the grader's reason, or the last scene, which may show the solution. */
export function conceal({ result, log }: Episode): Episode {
  if (result.score === 1) return { result, log };
  function hide({ outcome, scene, ...turn }: LoggedTurn): LoggedTurn {
    if (outcome || scene === undefined) return { ...turn, services: undefined };
    return {
      ...turn,
      services: undefined,
      scene: result.env === 'db' ? withoutRows(scene as DbScene) : scene,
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
