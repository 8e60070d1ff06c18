import type { DbTask } from '../task.ts';
import { RELEASES } from '../release.ts';

/** A hard task has thousands of rows, and long texts that must be read. */
export const HARD_OBSERVATION = 8000;
export const HARD_STATEMENT_MS = 60_000;
const HARD_SCENE_ROWS = 20;

/** How long a statement may run, how much of its result is shown, and how many rows of a table the log keeps. */
export function limitsOf({ release, mechanisms }: DbTask): {
  statementMs: number;
  observation?: number;
  sceneRows?: number;
} {
  return mechanisms
    ? { statementMs: HARD_STATEMENT_MS, observation: HARD_OBSERVATION, sceneRows: HARD_SCENE_ROWS }
    : { statementMs: RELEASES[release].statementMs };
}
