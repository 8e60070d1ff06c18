import type { Choice } from './world/render.ts';

/** What a reply chose: an element's id, and the operation with its value. */
export interface Prediction {
  node: string;
  action: string;
}

export interface Round {
  excerpt: string;
  choices: Choice[];
  /** Absent until the round is answered, and `null` for none of the choices. */
  pick?: Prediction | null;
}

export interface StepScene {
  website: string;
  goal: string;
  history: string[];
  rounds: Round[];
  /** Only in the last scene. */
  truth?: { right: string[]; action: string; prediction?: Prediction };
}

/** The choices start at B, because A stands for none of them. */
export const letterOf = (position: number): string => String.fromCharCode('B'.charCodeAt(0) + position);
