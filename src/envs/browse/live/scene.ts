import type { SiteName } from './world/data.ts';

/** A node of the site's DOM: text, or an element's tag, attributes and children. */
export type Drawn = string | [tag: string, attributes: Record<string, string>, ...children: Drawn[]];

type Leaf = string | number | boolean;

/** A value of the site's data as it now `is`. That is absent if the value is gone. */
export interface Change {
  path: string[];
  is?: Leaf;
}

/** A value that is not as it should be. Without `wanted`, it should have stayed as it `was` at the start. */
export interface Fault extends Change {
  was?: Leaf;
  wanted?: Leaf;
}

/** What the task wanted, and how the episode fell short. */
export interface Review {
  faults: Fault[];
  answer?: string;
  /** Why the task cannot be done, if it cannot. */
  impossible?: string;
}

export interface LiveScene {
  site: SiteName;
  goal: string;
  route: string;
  /** Elements that can be acted on have their id as `data-id`. */
  page: Drawn;
  /** Which part of a long page the agent is shown. */
  part: [shown: number, of: number];
  /** The action that led here. */
  deed?: { told: string; failed: boolean; id?: number; changes?: Change[] };
  /** Only in the last scene. */
  review?: Review;
}
