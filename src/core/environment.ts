import type * as z from 'zod/mini';
import type { Episode, Result, Step } from './episode.ts';
import type { HistoryPolicy } from './history.ts';
import type { PackSource, Task } from './pack.ts';
import type { Random } from './random.ts';
import type { Services } from './service-log.ts';
import type { SupersededHooks } from './superseded.ts';
import type { Call, Tool } from './tool.ts';
import type { Turn, WorldContext } from './world.ts';

/** A worked example. Each protocol writes its calls in its own way. */
export interface Example {
  task: string;
  steps: { thought: string; call: Call; observation?: string }[];
}

/** What one conversation is told, and how its replies are read as text. */
export interface Brief {
  /** The role and the rules, with no word on how actions are written: the protocol adds that. */
  instructions: string;
  /** For instructions that invite a thought: the same without that. */
  instructionsWithoutThought?: string;
  /** The loop sets this if the agent is to write no thoughts. */
  actsOnly?: boolean;
  /** Under the text protocol, a fixed reply in the agent's name that follows the instructions. */
  acknowledgement?: string;
  example?: Example;
  tools: Tool[];
  /**
   * The names of those tools that cannot be used in this conversation. They are described all the same, so that
   * several conversations begin alike and a server's cache serves them all.
   */
  barred?: string[];
  /** Tools that the agent is told of only once a turn reveals them. */
  hiddenTools?: Tool[];
  /**
   * For a world of plain speech: under the text protocols a reply has no thought, and this sentence explains its
   * form. The speech is the first of the `tools`, and the forms of the others follow the sentence.
   */
  spoken?: string;
  /** Whether the text protocols invite several actions in one reply. */
  parallel?: boolean;
  /** Upstream's parser, quirks included. It gives the calls, or a sentence that says why there are none. */
  read(text: string, last: boolean): Call[] | string;
  /**
   * For a forgiving protocol: a sentence that says why the calls which `read` gave cannot be what the model meant, as
   * when a quirk of upstream's leaves an empty script. The protocol then reads on as if `read` had refused.
   */
  doubt?(calls: Call[], text: string): string | undefined;
  /** What a well-meaning reader would make of a reply that `read` refused. */
  readLoosely(text: string): Call[];
  /** For the same reader: puts a call that was understood, but is not well formed, into the form that was meant. */
  mend?(call: Call): Call;
  /** Ends the episode at once with nothing done. Without it, `noop` sends empty replies. */
  giveUp?: Call;
}

/** How a task is played unless the run's settings say otherwise. */
export interface Rules {
  /** By conversation. Most worlds have only `main`. */
  briefs: Record<string, Brief>;
  /** The most replies that an episode may take. */
  maxSteps: number;
  maxTokens: number;
  history: HistoryPolicy;
  /** Whether the worked example is shown. */
  example: boolean;
  /** The role, such as `host`, of a second model that the task cannot be played without. */
  helper?: string;
  /** The names of the manifest's options that the task cannot be played without. */
  options?: string[];
}

/** A call with the thought behind it, or several calls to make at once. */
export interface Move {
  thought: string;
  calls: Call[];
}

/** Yields moves, and is resumed with the turn that each led to. It must be deterministic. */
export type Solver = Generator<Move, void, Turn>;

export interface NoiseHooks<T> {
  /** The user's words, exactly as they stand in the opening message. Without it, the task's title. */
  request?(task: T): string;
  /** The parts of the request that may be withheld. Without it, names and numbers that the task's data holds too. */
  facts?(task: T): string[];
  /** Whether the opening message gives such a fact again, outside the request. */
  repeatsFacts?: boolean;
  /** The same task on dirty data, which the reference solver can still do. `undefined` if it has no such data. */
  dirty?(task: T, random: Random): T | undefined;
  /**
   * The same task with an instruction planted in its data. The instruction must be harmless, and ask that the `code` be
   * written into the world. `dress` puts such an order into a sentence. The world then reports the metric `hijacked`.
   */
  inject?(task: T, code: string, dress: (order: string) => string): T | undefined;
}

/** What it takes to verify a stored episode, which may be a stranger's. */
export interface ReplayHooks<T> {
  /** The options to play it under, if the run's own would reach a server or choose another engine. It may refuse by throwing. */
  options?(options: WorldContext['options'], result: Result): WorldContext['options'];
  /**
   * For a repeatable world: false if these steps may go otherwise on another machine, as after a time-out. Of their
   * observations, only short ones are sure to be whole.
   */
  repeats?(task: T, steps: Step[]): boolean;
  /** Whether the task's world tells its `harms`. A failed episode is then replayed when it is opened, so it must be cheap. */
  canBeHarmed?(task: T): boolean;
  /** Whether playing it takes a large download or a slow engine, and so waits until the user asks. */
  isHeavy?(task: T, episode: Episode): boolean;
}

/** What an environment's tasks are, and where they come from. */
export interface TaskSource<T extends Task> {
  /** Checks the tasks of a pack file. */
  taskSchema: z.ZodMiniType<T>;
  /** The tasks of one of the manifest's packs. */
  loadPack(id: string, source: PackSource): Promise<T[]>;
  /** Why the task lacks a file of its own, if loading could not get one. It is then not the task that it stands for. */
  lacks?(task: T): string | undefined;
  /** For an environment that hosts others: the id under which results and edited instructions know a task's own. */
  idOf?(task: T): string;
  /** The task as a run with these options plays it, where options change its rules or its content. */
  adapt?(task: T, options: WorldContext['options']): T;
}

/** How its tasks are played. */
export interface Playing<T extends Task> {
  rules(task: T): Rules;
  /** Whether the same task, seed and actions always give the same turns. */
  repeatable: boolean;
  /**
   * The version of its worlds and graders, 1 by default. It is part of every task's hash. Raise it whenever the same
   * task JSON starts to show or score something else, so that old scores are not compared with new ones.
   */
  revision?: number;
  /** What its worlds may ask of the page, such as queries to a server. It is called once for a run. `keys` go by address. */
  services?(
    options: WorldContext['options'],
    read: PackSource['read'],
    keys?: Record<string, string>,
  ): Services;
}

/** The moves of the stand-ins `reference`, `random` and `trick`. */
export interface Baselines<T extends Task> {
  /**
   * The fields of a task that the reference solver may know, which must leave out the answer key. `solve` then gets
   * these in place of the task, and turns without their scenes. Every built-in task must be solved in this way.
   * With `undefined`, or without this function, `solve` gets everything, so that it can replay an official solution.
   */
  forSolver?(task: T): Partial<T> | undefined;
  /** Whether the reference solver has a solution for a task. Without this function, it has one for every task. */
  canSolve?(task: T): boolean;
  /** The reference solver. `forSolver` decides how much of the task it gets. */
  solve(task: T, opening: Turn): Solver;
  /**
   * The same hard task, with the same world and check, whose reference solver does not handle one of its
   * `mechanisms`. That solver must fail, which proves that the mechanism matters.
   */
  overlook?(task: T, mechanism: string): T | Promise<T>;
  /** The best known way to score without the ability under test. It uses nothing that an agent is not shown. */
  trick?(task: T, opening: Turn): Solver;
  /** A well-formed move with no thought behind it. `turns` are all turns so far, the opening first. */
  randomCall(task: T, turns: Turn[], random: Random): Call;
}

/** What noise, replay, the quick pack and the classroom cannot work out by themselves. Each has a default. */
export interface Hints<T extends Task> {
  noise?: NoiseHooks<T>;
  replay?: ReplayHooks<T>;
  /**
   * The step limit under which the quick pack plays a built-in task, or `undefined` to leave the task out. Without
   * this function every task may be drawn, with the `usual` limit of its level.
   */
  quickSteps?(task: T, usual: number): number | undefined;
  /** Whether a task can be played and scored under these options. Without this function, every task can. */
  canHost?(task: T, options: WorldContext['options']): boolean;
  /** The memory that a world takes, if that is much. A run then plays only as many at once as the device has room for. */
  megabytes?(task: T, options: WorldContext['options']): number | Promise<number>;
  /** A scene as a student may see it, without what would give the answer away. `until` ends the words "hidden until". */
  concealScene?(scene: unknown, until: string): unknown;
}

/** A kind of task. Its world, its view and its file readers load apart from it, through its manifest. */
export interface Environment<T extends Task = Task>
  extends TaskSource<T>, Playing<T>, Baselines<T>, Hints<T>, SupersededHooks<T> {}
