import * as z from 'zod/mini';
import type { Episode, Log } from '../core/episode.ts';
import { turnsOf } from '../core/turns.ts';
import { replySchema } from '../core/message.ts';
import { protocolNameSchema, settingsSchema } from '../core/settings.ts';
import { statusSchema } from '../core/status.ts';
import { sha256 } from '../lib/digest.ts';
import type { Job } from '../run/job.ts';
import { taskHash } from '../run/task-hash.ts';
import { VERSION } from '../store/versions.ts';
import type { Assignment } from './assignment.ts';
import type { Exercise } from './play.ts';

/** What a student changed about the agent. */
export const editsSchema = z.extend(
  z.pick(settingsSchema, { instructions: true, example: true, temperature: true }),
  {
    protocol: z.optional(protocolNameSchema),
  },
);
export type Edits = z.infer<typeof editsSchema>;

/** One play of one task. It holds the agent's replies and nothing that the world said, so no answer can be read from it. */
const attemptSchema = z.object({
  /** The task's place in the assignment. */
  task: z.int().check(z.gte(0)),
  model: z.optional(z.string()),
  edits: editsSchema,
  replies: z.array(replySchema),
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

/** The exercise for a task, with only those of the student's edits that the assignment allows. */
export function exerciseOf({ editable }: Assignment, job: Job, seed: number, edits: Edits): Exercise {
  const allowed: Edits = Object.fromEntries(editable.map((name) => [name, edits[name]]));
  const { protocol = job.protocol, ...settings } = allowed;
  return { job: { ...job, protocol }, seed, settings };
}

/** An attempt as it stands after an episode, or part of one. */
export async function recordAttempt(
  begun: Attempt,
  job: Job,
  { result, log }: Episode,
  build: string,
): Promise<Attempt> {
  const { status, score } = result;
  const attempt = { ...begun, taskHash: taskHash(job) };
  const played = log.steps.map(({ reply: { text, calls, cut } }) => ({ text, calls, cut }));
  // An attempt that is stopped while its earlier replies are played again must not lose the rest of them.
  if (score === null)
    return { ...attempt, replies: played.length < attempt.replies.length ? attempt.replies : played };
  const ending = {
    status,
    score,
    build,
    benchtop: VERSION,
    taskHash: attempt.taskHash,
    worldHash: await worldHash(log),
  };
  return { ...attempt, replies: played, ending };
}

export function bestScore(attempts: Attempt[]): number | undefined {
  const scores = attempts.flatMap(({ ending }) => ending?.score ?? []);
  return scores.length > 0 ? Math.max(...scores) : undefined;
}
