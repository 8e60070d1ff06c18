import type { Ruling } from './host.ts';

export interface Round extends Pick<Ruling, 'reply' | 'verdict' | 'key'> {
  question: string;
}

/** What the view draws. It has no more of the truth than the player has found, until the game is over. */
export interface PuzzleScene {
  story: string;
  /** Each key point's text, or `null` while it is hidden. */
  keys: (string | null)[];
  /** Only the newest: the view gathers the others from the steps. */
  round?: Round;
  truth?: string;
}
