import type { Step } from '../../core/episode.ts';
import type { Call, Tool } from '../../core/tool.ts';
import type { Outcome } from '../../core/world.ts';

/** What an environment's `View.svelte` is given. It draws from the log alone, so it never needs a world. */
export interface ViewProps<Scene> {
  /** The newest scene up to the step being shown. */
  scene: Scene;
  /** The scene that the episode opened with. */
  initial: Scene;
  /** The steps up to the one being shown. */
  steps: Step[];
  /** Present when the episode's end is being shown. */
  outcome?: Outcome;
  /** The task's words, on a screen so narrow that the transcript stands below. A view that lacks them shows them first. */
  request?: string;
  /**
   * Present while a person plays: makes the move of a click. It is refused, with a notice, while an earlier click is
   * being played, because what was clicked may be gone after that.
   */
  play?: (call: Call) => void;
  /** Present with `play`: makes a move that was typed. While the world is busy, it waits for its turn. */
  send?: (call: Call) => void;
  /** Present with `play`: the tools that this task offers. */
  tools?: Tool[];
  /** Present with `play`: the text in the view's fields, by a name of its choice. It outlasts a reload. */
  typed?: Map<string, string>;
}
