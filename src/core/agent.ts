import type { Brief, Environment, Move } from './environment.ts';
import type { Log } from './episode.ts';
import type { Reply } from './message.ts';
import type { Model } from './model.ts';
import type { Task } from './pack.ts';

/** An agent's place in one episode. Stand-ins read it; a real model sees only its messages. */
export interface Seat {
  environment: Environment;
  task: Task;
  seed: number;
  /** The episode so far. */
  log: Log;
  /** The brief of the conversation whose turn it is. */
  brief(): Brief;
  /** Writes a move in the episode's protocol. */
  write(move: Move): Reply;
}

/** Gives the model that plays one episode. */
export type Agent = (seat: Seat) => Model;
