import { chooseDesign, type DesignName } from '../agents/choice.ts';
import { InputError } from '../core/errors.ts';
import type { Episode } from '../core/episode.ts';
import type { Reply } from '../core/message.ts';
import type { Settings } from '../core/settings.ts';
import { reference } from '../agents/reference.ts';
import { loadPack } from '../packs/load.ts';
import { lastExchange } from '../run/run-design.ts';
import { after, jobOf, play, type Exercise } from './play.ts';

/**
 * A built-in task. When it is played as a script, `replies` come first, and then the reference solver takes
 * over.
 */
export interface Scene {
  pack: string;
  task: string;
  seed?: number;
  settings?: Settings;
  design?: DesignName;
  noise?: Exercise['noise'];
  /** The failed trial that a design which remembers is shown. */
  failed?: Scene;
  replies?: string[];
}

/** An agent for the reader to finish. Pages that share its `name` share what was typed. */
export interface Program {
  name: string;
  starter: string;
}

export type Activity =
  /**
   * The reader answers a design's requests, after the scene's `replies`. Each draft is a label and a text to start from,
   * in which «» enclose the part to type over.
   */
  | { kind: 'model'; scene: Scene; drafts: [label: string, text: string][] }
  | { kind: 'code'; program: Program; scenes: Scene[]; solution?: string }
  /** With `revealed`, the world's view hides nothing during play. */
  | { kind: 'play'; scene: Scene; revealed?: boolean }
  /** `against` is the tag of an episode whose prompt this one's is compared with. */
  | { kind: 'watch'; tag: string; against?: string }
  | { kind: 'sample'; tasks: number };

type Choice = [answer: string, feedback: string];

export interface Quiz {
  question: string;
  right: Choice;
  wrong: Choice[];
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  pages: { text: string[]; code?: string; activity: Activity; quiz?: Quiz }[];
}

export async function exerciseFor(scene: Scene): Promise<Exercise> {
  const { pack, task: id, seed = 0, settings = {}, design, noise, failed } = scene;
  const { env, protocol, tasks } = await loadPack({ id: pack }, seed, [id]);
  const task = tasks.find((candidate) => candidate.id === id);
  if (!task) throw new InputError(`The pack ${pack} has no task ${id}.`);
  return {
    job: await jobOf(pack, env, task, protocol),
    seed,
    settings,
    noise,
    agent: design && chooseDesign(design),
    lastFailure: failed && (async (signal) => lastExchange((await playScene(failed, signal)).log)),
  };
}

export const scriptOf = ({ replies = [] }: Pick<Scene, 'replies'>): Reply[] =>
  replies.map((text) => ({ text }));

export async function playScene(scene: Scene, signal: AbortSignal): Promise<Episode> {
  return play(await exerciseFor(scene), { agent: after(scriptOf(scene), reference), signal });
}
