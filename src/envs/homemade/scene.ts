import type { Call } from '../../core/tool.ts';

export interface HomemadeScene {
  /** The state as JSON, or what the module's `view` makes of it. */
  state: unknown;
  /** In the first scene: the module's instructions. */
  rules?: string;
  /** Only in the last scene: the calls of the task's solution, without those that only look. */
  solution?: Call[];
}
