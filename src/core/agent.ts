import type { Brief, Environment, Move } from './environment.ts';
import type { Log } from './episode.ts';
import type { Reply } from './message.ts';
import type { Model } from './model.ts';
import type { Task } from './pack.ts';

/**
 * What an agent can know of the episode that it plays. Stand-ins read it, while a model sees only the messages of its
 * requests.
 */
export interface Seat {
  environment: Environment;
  task: Task;
  seed: number;
  /** The episode so far. */
  log: Log;
  /** The step limit in force. */
  maxSteps?: number;
  /** The brief of the conversation whose turn it is. */
  brief(): Brief;
  /** Writes a move in the episode's protocol. */
  write(move: Move): Reply;
}

/** Gives the `Model` that answers the requests of one episode. */
export type Agent = (seat: Seat) => Model;
