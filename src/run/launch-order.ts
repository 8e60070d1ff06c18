import type { Result } from '../core/episode.ts';
import type { Place, Run, RunConfig } from '../store/run.ts';
import type { Verification } from '../store/verification.ts';
import type { ContractResult } from './contract.ts';
import type { Readiness } from './readiness.ts';
import type { Phase } from './runner.ts';
import type { RefusalKind } from './seats/refusal.ts';
import type { SeatLimits, Seats } from './seats/seats.ts';
import type { ToolSeat } from './seats/tool-seat.ts';

/** What the launcher and the page say to each other. */

/** A file on the launcher's machine, and where the page can fetch it. */
export interface LocalFile {
  name: string;
  url: string;
}

export interface LaunchSecrets {
  key?: string;
  modelFile?: LocalFile;
}

export interface LaunchOrder {
  config: Omit<RunConfig, 'packs'>;
  /** Each is a pack's id, or the files to find packs in. */
  packs: (string | LocalFile[])[];
  /** The files in the data folders that may be too large to be found by hash, and so are read as streams. */
  data?: LocalFile[];
  agent: LaunchSecrets;
  helper: LaunchSecrets;
  /** The keys of the services that environments call, by address. */
  serviceKeys?: Record<string, string>;
  /** If true, an official file that is neither cached nor in a data folder is not downloaded. */
  offline?: boolean;
  /** Where to ask first for official files. */
  mirror?: string;
  /** A run file to go on with. It has only the logs that are needed for that. */
  resume?: LocalFile;
}

/** An order to let other programs play. */
export interface ServeOrder extends LaunchOrder {
  /** With these, there are numbered seats. Without them, there is one seat that is played by calling tools. */
  limits?: SeatLimits;
  /** What the run file holds so far. */
  earlier?: { name: string; run: Run; results: Result[] };
}

export interface VerifyOrder extends Pick<LaunchOrder, 'offline' | 'mirror'> {
  /** A run file with some or all of a run's episodes. */
  file: LocalFile;
  /** A run file with the results of all of them. */
  whole: LocalFile;
  data: LocalFile[];
}

/** An order for each entrant of an experiment. */
export type ExperimentOrder = (LaunchOrder & { place: Place })[];

/** A program's request: the method of the seats that answers it, and the JSON that it came with. */
export interface SeatRequest {
  method: keyof Seats | keyof ToolSeat;
  body?: unknown;
}

export type SeatAnswer = { value: unknown } | { refused: RefusalKind; why: string };

export type LaunchEvent =
  | { type: 'note'; text: string }
  /** Sent when the model is ready. `done` counts the episodes that are not played again. */
  | { type: 'started'; run: Run; done: number }
  /** Sent when other programs can play. `unplayed` counts the planned episodes that the run file lacks. */
  | { type: 'serving'; run: Run; unplayed: number }
  /** In an experiment, these two enclose the events of the run of one order. */
  | { type: 'turn'; index: number }
  | { type: 'ended'; ending: LaunchEnding }
  | { type: 'checked'; pack: string; result: ContractResult }
  | { type: 'readiness'; set: Readiness }
  | { type: 'episode'; line: string; result: Result };

export interface LaunchEnding {
  phase: Phase;
  problem?: string;
  /** The run's record, with everything that the back end reported about the model. */
  run?: Run;
}

/** What the page offers as `globalThis.benchtop` when the launcher has opened it. */
export interface LaunchedPage {
  run(order: LaunchOrder): Promise<LaunchEnding>;
  experiment(order: ExperimentOrder): Promise<LaunchEnding>;
  /** Checks the contract on the order's packs. */
  check(order: LaunchOrder): Promise<LaunchEnding>;
  /** Tells whether each of the paper's sets can be played under the order. */
  checkPaper(order: LaunchOrder): Promise<LaunchEnding>;
  verify(order: VerifyOrder): Promise<Verification>;
  /** Gives the lines of a run file with those episodes of upstream's logs that could be replayed. */
  replayLogs(order: VerifyOrder): Promise<string>;
  /** Lets other programs play, through `ask`, until `stop` is called. */
  serve(order: ServeOrder): Promise<LaunchEnding>;
  ask(request: SeatRequest): Promise<SeatAnswer>;
  stop(): void;
}

/** The globals that join the two. The launcher adds `tellLauncher` before the page loads. */
export interface LaunchGlobals {
  benchtop: LaunchedPage;
  tellLauncher(event: LaunchEvent): Promise<void>;
}

/** Under this path the launcher serves the files of its `--data` folders, by sha256. */
export const DATA_PATH = '/local/data/';
