import * as z from 'zod/mini';
import type { Episode, Log } from '../core/episode.ts';
import { turnsOf } from '../core/turns.ts';
import { innerCallsOf } from '../core/inner-calls.ts';
import { replySchema, type Reply } from '../core/message.ts';
import { statusSchema } from '../core/status.ts';
import { sha256 } from '../lib/digest.ts';
import type { Job } from '../run/job.ts';
import { taskHash } from '../run/task-hash.ts';
import { VERSION } from '../store/versions.ts';
import { editsSchema } from './edits.ts';

/** One play of one task. It holds the agent's replies and nothing that the world said, so no answer can be read from it. */
const attemptSchema = z.object({
  /** The task's place in the assignment. */
  task: z.int().check(z.gte(0)),
  model: z.optional(z.string()),
  edits: editsSchema,
  /** The replies that were played, one for each step. */
  replies: z.array(replySchema),
  /** All that the model said, if a design or the student's code asked it. */
  modelReplies: z.optional(z.array(replySchema)),
  /** The hash of the task that the replies were given to. Version 0.1.0 recorded one only in `ending`. */
  taskHash: z.optional(z.string()),
  /** Absent while it is being played. */
  ending: z.optional(
    z.object({
      status: statusSchema,
      score: z.number(),
      taskHash: z.string(),
      worldHash: z.string(),
      build: z.string(),
      /** The version that played it. Version 0.1.0 recorded only `build`. */
      benchtop: z.optional(z.string()),
      /** The error, if the student's code broke the attempt off. */
      crash: z.optional(z.string()),
    }),
  ),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** All that one student has done for one assignment. */
export const workSchema = z.object({
  /**
   * A random id. It distinguishes a second hand-in by the same student from a hand-in by another student with the
   * same name.
   */
  id: z.string(),
  name: z.string().check(z.minLength(1)),
  attempts: z.array(attemptSchema),
  answers: z.array(z.string()),
});
export type Work = z.infer<typeof workSchema>;

export async function hashOf(value: unknown): Promise<string> {
  return (await sha256(new TextEncoder().encode(JSON.stringify(value)))).slice(0, 16);
}

/** Whether a finished attempt's hash is that of the job's task. Hand-ins from version 0.1.0 have an older kind of hash, of a task with no `family`. */
export async function isHashOf(hash: string, job: Job): Promise<boolean> {
  const { task, environment } = job;
  return (
    hash === taskHash(job) ||
    hash === (await hashOf([{ ...task, family: undefined }, environment.rules(task).maxSteps]))
  );
}

/** Whether a student may go on with an attempt: it is unfinished, and the task has not changed since it was begun. */
export function canGoOn({ ending, taskHash: hash }: Attempt, job: Job): boolean {
  return !ending && (hash === undefined || hash === taskHash(job));
}

export function worldHash(log: Log): Promise<string> {
  return hashOf(turnsOf(log).map(({ observations, say }) => [observations, say]));
}

const essentials = ({ reply: { text, calls, cut, exact } }: { reply: Reply }): Reply => ({
  text,
  calls,
  cut,
  exact,
});

export const movesOf = ({ steps }: Log): Reply[] => steps.map(essentials);

/** An attempt as it stands after an episode, or part of one. */
export async function recordAttempt(
  begun: Attempt,
  job: Job,
  { result, log }: Episode,
  build: string,
): Promise<Attempt> {
  const { status, score } = result;
  const attempt = { ...begun, taskHash: taskHash(job) };
  const said = innerCallsOf(log).map(essentials);
  const played = { replies: movesOf(log), ...(said.length > 0 && { modelReplies: said }) };
  // An attempt that is stopped while its earlier replies are played again must not lose the rest of them.
  const isBehind = log.steps.length < begun.replies.length || said.length < (begun.modelReplies?.length ?? 0);
  if (score === null) return isBehind ? attempt : { ...attempt, ...played };
  const ending = {
    status,
    score,
    build,
    benchtop: VERSION,
    taskHash: attempt.taskHash,
    worldHash: await worldHash(log),
    ...(result.forfeited && { crash: result.reason }),
  };
  return { ...attempt, ...played, ending };
}

export function bestScore(attempts: Attempt[]): number | undefined {
  const scores = attempts.flatMap(({ ending }) => ending?.score ?? []);
  return scores.length > 0 ? Math.max(...scores) : undefined;
}
