import { hasFailed, type Episode } from '../core/episode.ts';
import { isNamed, messageOf } from '../core/errors.ts';
import { sameContent } from '../core/json.ts';
import { percent } from '../report/describe.ts';
import type { Job } from '../run/job.ts';
import { taskHash } from '../run/task-hash.ts';
import { asksForAgent, loadJobs, seedOf, type Assignment } from './assignment.ts';
import { exerciseOf, replayMoves, replayWhole } from './attempt.ts';
import { isHashOf, movesOf, worldHash, type Attempt, type Work } from './work.ts';

/** What one task of one hand-in is worth. */
export interface Mark {
  /** From the replay. It is `null` where a replay cannot be trusted, and absent if no attempt was finished. */
  score?: number | null;
  flag?: string;
  /** True if the attempt has no score because its task's hash is not that of today's task. */
  otherTask?: boolean;
  attempts: number;
  /** The attempt that counts, and its replay. */
  attempt?: Attempt;
  episode?: Episode;
  /** True if the replay ran the student's code, and did not only play its moves. */
  ranCode?: boolean;
}

/** What is added to a student's seed for other versions of a task. Each is even, as that keeps the task's language. */
const OTHER_VERSIONS = [2, 4];

interface Marking {
  assignment: Assignment;
  seed: number;
  /** Names the version of Benchtop that replays. */
  build: string;
  signal: AbortSignal;
  runsCode: boolean;
}

type Finished = Attempt & Required<Pick<Attempt, 'ending'>>;

async function markAttempt(
  job: Job,
  attempt: Finished,
  earlier: Attempt[],
  { assignment, seed, build, signal, runsCode }: Marking,
): Promise<Omit<Mark, 'attempts'>> {
  const { ending, replies } = attempt;
  const claim = `The file says ${percent(ending.score)}`;
  const otherVersion = ending.build !== build;
  if (!(await isHashOf(ending.taskHash, job))) {
    const cause = otherVersion
      ? 'Version mismatch: the student had another version of this task.'
      : 'This is not the task that belongs to this name.';
    return { attempt, score: null, otherTask: true, flag: `${cause} ${claim}.` };
  }

  const setting = { assignment, job, seed };
  const exercise = exerciseOf(setting, attempt, earlier);
  const hasCode = exercise.agent?.code !== undefined;
  let episode = await (hasCode
    ? replayMoves(setting, attempt, signal)
    : replayWhole(exercise, attempt, signal));
  // Moves that earn nothing need no proof, and code that never ends would take long to fail again.
  const ranCode = hasCode && runsCode && Boolean(episode.result.score);
  try {
    if (ranCode) episode = await replayWhole(exercise, attempt, signal);
  } catch (error) {
    if (!isNamed(error, 'InputError')) throw error;
    return { attempt, score: 0, flag: `${claim}, but its code cannot be run. ${messageOf(error)}` };
  }
  const { score, reason } = episode.result;
  const marked = { attempt, episode, ranCode };
  const strays = ranCode && !sameContent(movesOf(episode.log), replies);
  const stray = strays ? 'The code does not make the moves that the file holds.' : undefined;
  if (score !== null && Math.abs(score - ending.score) < 1e-9) return { ...marked, score, flag: stray };

  const found = `${claim}, and the replay ${score === null ? `gives no score. ${reason}` : `gives ${percent(score)}.`}`;
  if (otherVersion)
    return {
      ...marked,
      score: null,
      flag: `Version mismatch: it was played in another version of Benchtop. ${found}`,
    };
  if (!job.environment.repeatable && ending.worldHash !== (await worldHash(episode.log)))
    return { ...marked, score: null, flag: `The world answered differently this time. ${found}` };
  return { ...marked, score, flag: stray ? `${stray} ${found}` : found };
}

async function markTask(job: Job, all: Attempt[], marking: Marking): Promise<Mark> {
  const finished = all.filter((attempt): attempt is Finished => attempt.ending !== undefined);
  const allowed = finished.slice(0, marking.assignment.attempts);
  const marks = [];
  for (const [index, attempt] of allowed.entries())
    marks.push(await markAttempt(job, attempt, allowed.slice(0, index), marking));
  // Of two agents that do equally well, the later is the one that the student means.
  if (asksForAgent(marking.assignment)) marks.reverse();
  // An attempt with no trusted replay ranks just below the score that it claims. So it leaves the task without a mark
  // only if it claims more than the best replayed attempt.
  const worth = ({ score, attempt }: Omit<Mark, 'attempts'>): number =>
    score ?? (attempt?.ending?.score ?? 0) - 1e-6;
  const [best] = marks.toSorted((a, b) => worth(b) - worth(a));
  const excess =
    allowed.length < finished.length &&
    `Of ${finished.length} attempts, only the first ${allowed.length} count.`;
  const other = marks.find((mark) => mark.flag)?.flag;
  const flag = [best?.flag ?? (other && `In another attempt: ${other}`), excess].filter(Boolean).join(' ');
  return { ...best, flag: flag || undefined, attempts: finished.length };
}

/** Code that asks no model can be tried on the task as another student would get it. */
async function failsElsewhere(
  others: Job[],
  { attempt, score, ranCode }: Mark,
  { assignment, seed, signal }: Marking,
): Promise<boolean> {
  if (!attempt || !ranCode || score !== 1) return false;
  for (const job of others) {
    const exercise = exerciseOf({ assignment, job, seed }, attempt, []);
    if (hasFailed((await replayWhole(exercise, attempt, signal)).result)) return true;
  }
  return false;
}

/**
 * Marks each task by playing the student's replies through this version's worlds. The scores in the file are never
 * trusted. A student's code runs only with `runsCode`, and then in a sandbox.
 */
export async function markWork(
  assignment: Assignment,
  work: Work,
  build: string,
  signal: AbortSignal,
  runsCode = false,
): Promise<Mark[]> {
  const seed = seedOf(assignment, work.name);
  const offsets = runsCode && assignment.player === 'code' ? OTHER_VERSIONS : [];
  const versions = await Promise.all(offsets.map((offset) => loadJobs(assignment, seed + offset)));
  const marks: Mark[] = [];
  for (const [index, job] of (await loadJobs(assignment, seed)).entries()) {
    const attempts = work.attempts.filter(({ task }) => task === index);
    const marking = { assignment, seed, build, signal, runsCode };
    const mark = await markTask(job, attempts, marking);
    const others = versions
      .flatMap((jobs) => jobs[index] ?? [])
      .filter((other) => taskHash(other) !== taskHash(job));
    if (await failsElsewhere(others, mark, marking))
      mark.flag ??= 'The code fails another version of this task, so it may have the answer typed in.';
    marks.push(mark);
    signal.throwIfAborted();
  }
  return marks;
}
