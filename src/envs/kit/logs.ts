import type { Task } from '../../core/pack.ts';
import type { Call } from '../../core/tool.ts';
import type { Verdict } from './verdict.ts';

/** The `result` of one line of an AgentBench log. */
export type LoggedResult = Record<string, unknown>;

/** How an environment shows in AgentBench's logs, or in τ-bench's. */
export interface UpstreamLogs {
  /** AgentBench's names for its task sets, which are also the names of the logs' folders. */
  name?: RegExp;
  /** Fields that only its v0.2 results have. */
  fields: string[];
  /** Its functions in the function-calling release. */
  tools?: RegExp;
  /** Finds the task in the message that states it. */
  statement?: RegExp;
  /**
   * True if its tasks have ids that name their set. A log that has numbers instead follows the order of a folder on the
   * machine that made it, so only their text identifies those tasks.
   */
  namedTasks?: boolean;
  /** Reads a reply as the paper's code did. Without it, replies are plain speech. */
  read?(text: string): Call[] | string;
  /** The most replies of an episode in the function-calling release. */
  maxSteps?: number;
  /** Upstream's status for an episode that it ends because a reply came three times in a row. */
  statusOfRepeats?: string;
  /** An observation without what differs each time that upstream plays it. */
  steady?(observation: string): string;
  /** The score in a v0.2 result, if those results hold one. */
  score?(result: LoggedResult): unknown;
  /** Scores a v0.2 result that holds an answer but no score, against its official task. */
  regrade?(result: LoggedResult, task: Task): Verdict;
  /** Present if τ-bench's conversations are its episodes. `speech` gives the call that writes to the customer. */
  tau?: { speech(message: string): Call };
}
