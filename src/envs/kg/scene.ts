import type { Glimpse } from './world/query.ts';

/** An entity of the question, or a variable. */
export interface SceneNode {
  /** The name by which a call refers to it. */
  name: string;
  /** The nodes that it was made from, and how. */
  from: string[];
  via?: string;
  type?: string;
  /** Absent for an entity, and for a variable that cannot be evaluated. */
  glimpse?: Glimpse;
  /** Present once they have been listed. */
  relations?: string[];
  attributes?: string[];
}

/** How a variable is made. */
export type Link = Pick<SceneNode, 'name' | 'from' | 'via'>;

/** What the view draws. */
export interface KgScene {
  question: string;
  nodes: SceneNode[];
  /** A hard task has no count, and may have no answer. */
  isHard?: boolean;
  /** The variable that was given as the answer, and all its members' ids. */
  answer?: { name: string; members: string[] };
  /** Only in the last scene: the variables that the reference solution makes. */
  route?: Link[];
}
