import type { Agent } from '../core/agent.ts';
import type { Episode } from '../core/episode.ts';
import { AgentError } from '../core/errors.ts';
import type { Reply } from '../core/message.ts';
import { ContextLimitError } from '../core/model.ts';
import type { Job } from '../run/job.ts';
import { lastExchange } from '../run/run-design.ts';
import type { Assignment } from './assignment.ts';
import { agentOf, allowedEdits } from './edits.ts';
import { after, play, type Exercise } from './play.ts';
import type { Attempt } from './work.ts';

/** One task as one student has it. */
export interface Setting {
  assignment: Assignment;
  job: Job;
  seed: number;
}

/** The exercise of an attempt. A design that remembers is shown the last of the `earlier` attempts that failed. */
export function exerciseOf(setting: Setting, attempt: Attempt, earlier: Attempt[] = []): Exercise {
  const { assignment, job, seed } = setting;
  const {
    protocol = job.protocol,
    design,
    code,
    ...settings
  } = allowedEdits(assignment.editable, attempt.edits);
  const failed = earlier.findLast(({ ending, replies }) => ending && ending.score < 1 && replies.length > 0);
  return {
    job: { ...job, protocol },
    seed,
    settings,
    agent: agentOf({ design, code }),
    lastFailure: failed && (async (signal) => lastExchange((await replayMoves(setting, failed, signal)).log)),
  };
}

/** What an attempt's model has said so far. */
export function saidIn({ replies, modelReplies = [] }: Attempt, { agent }: Exercise): Reply[] {
  return agent ? modelReplies : replies;
}

/** Ends a replay that has run out of replies as the attempt ended. */
function silence({ ending }: Attempt): Agent {
  return () => ({
    async reply() {
      if (ending?.crash !== undefined)
        throw new AgentError(`The file says that the code failed. ${ending.crash}`);
      throw ending?.status === 'context-limit'
        ? new ContextLimitError()
        : new Error('The replies end before the task does.');
    },
  });
}

/** Plays an attempt's moves again. No design and no code runs. */
export function replayMoves(setting: Setting, attempt: Attempt, signal: AbortSignal): Promise<Episode> {
  const exercise = { ...exerciseOf(setting, attempt), agent: undefined };
  return play(exercise, { agent: after(attempt.replies, silence(attempt)), signal });
}

/** Plays an attempt again with its design or its code, which gets the model's replies from the attempt. */
export function replayWhole(exercise: Exercise, attempt: Attempt, signal: AbortSignal): Promise<Episode> {
  return play(exercise, { agent: after(saidIn(attempt, exercise), silence(attempt)), signal });
}
