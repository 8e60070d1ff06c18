import type { Ruling } from './world/host.ts';

export interface Round extends Pick<Ruling, 'reply' | 'verdict' | 'key' | 'furtherKeys'> {
  question: string;
}

/** The key points that a round was the first to find. */
export const keysOf = ({ key, furtherKeys = [] }: Round): number[] =>
  key === undefined ? [] : [key, ...furtherKeys];

/** What the view draws. Until the game is over, it holds only as much of the truth as the agent has found. */
export interface PuzzleScene {
  story: string;
  /** Each key point's text, or `null` while it is hidden. */
  keys: (string | null)[];
  /** Only the newest round. The view collects earlier ones from the steps. */
  round?: Round;
  truth?: string;
}
