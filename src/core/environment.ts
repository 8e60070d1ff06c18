import type * as z from 'zod/mini';
import type { HistoryPolicy } from './history.ts';
import type { FileSet, LargeFile, OwnFileInfo, PackInfo, PackSource, Task, TextFile } from './pack.ts';
import type { Random } from './random.ts';
import type { Services } from './service-log.ts';
import type { Call, Tool } from './tool.ts';
import type { Turn, World, WorldContext } from './world.ts';

/** A worked example. Each protocol writes its calls in its own way. */
export interface Example {
  task: string;
  steps: { thought: string; call: Call; observation?: string }[];
}

/** What one conversation is told, and how its replies are read as text. */
export interface Brief {
  /** The role and the rules, with no word on how actions are written: the protocol adds that. */
  instructions: string;
  /** Under the text protocol, a fixed reply in the agent's name that follows the instructions. */
  acknowledgement?: string;
  example?: Example;
  tools: Tool[];
  /** Tools that the agent is told of only once a turn reveals them. */
  hiddenTools?: Tool[];
  /** For a world of plain speech: under the text protocols a reply has no thought, and this sentence explains its form. */
  spoken?: string;
  /** Whether the text protocols invite several actions in one reply. */
  parallel?: boolean;
  /** Upstream's parser, quirks included. It gives the calls, or a sentence that says why there are none. */
  read(text: string, last: boolean): Call[] | string;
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
}

/** How an environment reads upstream files that are too large to hold. */
export interface Streams<T extends Task = Task> {
  /** By its first bytes: a file of tasks, or one that only goes with such a file. */
  recognise(file: LargeFile): Promise<'tasks' | 'aid' | undefined>;
  /** Those of the files of tasks that an official pack is made of. If that is all of them, the same list. */
  filesOf(pack: string, files: LargeFile[]): LargeFile[];
  /** As many tasks as an official pack has, or without one all. Rejects with the cause if there are none. */
  read(files: LargeFile[], aids: LargeFile[], pack?: string): Promise<T[]>;
}

/** A kind of task: its rules, its world, its data and its baseline players. */
export interface Environment<T extends Task = Task> {
  /** Checks the tasks of a pack file. */
  taskSchema: z.ZodMiniType<T>;
  /** Whether the same task, seed and actions always give the same turns. */
  repeatable: boolean;
  /** The task as a run with these options plays it, where options change its rules or its content. */
  adapt?(task: T, options: WorldContext['options']): T;
  rules(task: T): Rules;
  /**
   * Only for a world that runs on the page, because it needs frames or drives workers of its own. Any other
   * world runs in a worker, which finds this function as the export of `create-world.ts` in the environment's folder.
   */
  createWorld?(task: T, context: WorldContext): Promise<World>;
  /** What its worlds may ask of the page, such as queries to a server. It is called once for a run. `keys` go by address. */
  services?(
    options: WorldContext['options'],
    read: PackSource['read'],
    keys?: Record<string, string>,
  ): Services;
  /** The tasks of one of the manifest's packs. */
  loadPack(id: string, source: PackSource): Promise<T[]>;
  /** Reads an upstream task file. Gives `undefined` if it is not of this kind, and throws if it is damaged. */
  readUpstream?(file: TextFile): T[] | undefined | Promise<T[] | undefined>;
  /** What a user should know of the tasks that were made of their own file. */
  describeOwn?(tasks: T[]): OwnFileInfo | undefined;
  /** For an environment with packs that `needs` a user's files. */
  streams?: Streams<T>;
  /** The same as `readUpstream`, for a file that is not text. */
  readUpstreamBinary?(name: string, bytes: Uint8Array): Promise<T[] | undefined>;
  /**
   * The step limit under which the quick pack plays a built-in task, or `undefined` to leave the task out. Without
   * this function every task may be drawn, with the `usual` limit of its level.
   */
  quickSteps?(task: T, usual: number): number | undefined;
  /** What the noise wrappers cannot work out by themselves. */
  noise?: NoiseHooks<T>;
  /** The reference solver. On built-in tasks it takes its answers from what it observes. */
  solve(task: T, opening: Turn): Solver;
  /** A well-formed move with no thought behind it. `turns` are all turns so far, the opening first. */
  randomCall(task: T, turns: Turn[], random: Random): Call;
}

/** A choice that a run makes for an environment, such as the shell's engine. */
export interface EnvironmentOption {
  name: string;
  label: string;
  hint?: string;
  /** Whether the value is the address of a server. */
  address?: boolean;
  /** Without choices the value is free text. An option left unset is absent from `WorldContext.options`. */
  choices?: { value: string; label: string; hint?: string }[];
}

/** What is known of an environment without loading it. It must stay small, and run in Node too. */
export interface Manifest {
  id: string;
  title: string;
  summary: string;
  /** The built-in pack comes first, and has the environment's id. */
  packs: PackInfo[];
  /** The id of the built-in task that the opening page plays. */
  demo: string;
  options?: EnvironmentOption[];
  /** Options under which a world starts at once, with no large download: for demos, lessons and quick checks. */
  instant?: Record<string, string>;
  /** The names of those `Outcome.metrics` that are 1 if something went wrong and else 0. Reports give them as shares. */
  rates?: string[];
  /** Finds, among files that were dropped together, those that make a pack only as a set. */
  findFileSets?(files: File[]): Promise<FileSet[]>;
  load(): Promise<Environment>;
}
