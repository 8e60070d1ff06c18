import { episodeKey, type Result } from '../core/episode.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group-by.ts';
import { sameJson } from '../core/json.ts';
import { count, shorten } from '../lib/words.ts';
import { holdsWork } from '../store/run-file.ts';
import type { Run, RunConfig } from '../store/run.ts';
import { playedBy, VERSION, versionsOf } from '../store/versions.ts';
import { jobKey, type Job } from './job.ts';
import { findJobs } from './plan.ts';
import { taskHash } from './task-hash.ts';

/** The rules for going on with a run that was begun earlier. The page and the launcher share them. */

/** The parts of a configuration that have no effect on what is played, and so may change when a run is resumed. */
const FREE_TO_CHANGE = ['name', 'concurrency', 'tokenCap', 'price'];

/** Whether a resumed run plays an episode: one not begun, stopped half-way, or failed through no fault of the agent. */
export function isOpen(result: Result | undefined): boolean {
  return !result || result.status === 'cancelled' || result.status === 'error';
}

/** Whether an episode was played on another version of the job's task. Without a hash, it is taken to be the same. */
export function playedAnother(result: Result, job: Job | undefined): boolean {
  return result.taskHash !== undefined && result.taskHash !== (job && taskHash(job));
}

/** Gives the run of a file the new `config`. It throws if that would play other tasks, or play them in another way. */
export function resumedWith(
  run: Run,
  config: RunConfig,
  fileName: string,
  flag = '--resume',
  cure = 'Give the same flags, or another --out.',
): Run {
  // The addresses are not compared, because a server may have restarted at another one. Nor are the device and
  // the threads, so that a model that crashed on the GPU can go on. The run records what it ran on.
  const free = { baseUrl: undefined, device: undefined, threads: undefined };
  const essence = (whole: RunConfig): RunConfig => ({
    ...whole,
    model: { ...whole.model, ...free },
    helper: whole.helper && { ...whole.helper, ...free },
  });
  const [then, now] = [essence(run.config), essence(config)];
  const changed = Object.keys({ ...then, ...now }).filter(
    (name) => !FREE_TO_CHANGE.includes(name) && !sameJson(then[name], now[name]),
  );
  if (changed.length > 0) {
    const names = changed.map((name) => (name === 'only' ? 'tasks' : name)).join(', ');
    throw new InputError(`${flag}: ${fileName} was made with another set-up (${names}). ${cure}`);
  }
  return { ...run, config: { ...config, name: config.name ?? run.config.name } };
}

/** The names of the tasks that have changed since these episodes were played. `planned` are jobs that are loaded already. */
export async function findChangedTasks(
  config: RunConfig,
  results: Result[],
  planned: Job[] = [],
): Promise<string[]> {
  // One trial stands for all that have its hash.
  const versions = groupBy(
    results.filter((result) => result.taskHash !== undefined && holdsWork(result)),
    ({ pack, task, taskHash }) => JSON.stringify([pack, task, taskHash]),
  );
  const hashed = [...versions.values()].map(([first]) => first as Result);
  const jobs = new Map(planned.map((job) => [jobKey(job), job]));
  const findOther = await findJobs(
    config,
    hashed.filter((result) => !jobs.has(episodeKey(result))),
  );
  const changed = hashed.filter((result) => {
    const job = jobs.get(episodeKey(result)) ?? findOther(result);
    // A task whose file could not be had this time is not known to have changed.
    return playedAnother(result, job) && !job?.environment.lacks?.(job.task);
  });
  return [...new Set(changed.map(({ pack, task }) => `${pack} ${task}`))];
}

/** A run cannot go on, because these tasks have changed. The cure depends on where the user is. */
export class ChangedTasksError extends InputError {
  readonly tasks: string[];

  constructor(tasks: string[], cure: string) {
    super(
      `This run cannot go on, because ${count(tasks.length, 'task')} changed after it was played, in content or in grading: ${shorten(tasks.join(', '), 200)}. Its episodes are kept as they are. ${cure}`,
    );
    this.tasks = tasks;
  }
}

/**
 * The run's record for playing these jobs in this version, given the results that it has so far. It throws if a
 * task has changed, because going on would replay old replies on a new task, or average old scores with new ones.
 */
export async function recordForPlay(run: Run, results: Result[], jobs: Job[]): Promise<Run> {
  const changed = await findChangedTasks(run.config, results, jobs);
  if (changed.length > 0) {
    throw new ChangedTasksError(
      changed,
      run.config.fork
        ? 'Play the task again from its start.'
        : 'Start a new run, or press Regrade on the page of this one: that gives a copy without the episodes that no longer fit, which can be resumed.',
    );
  }
  const done = new Set(results.filter((result) => !isOpen(result)).map(episodeKey));
  const earlier = results.some(holdsWork) ? versionsOf(run) : [];
  const playsNow = earlier.length === 0 || jobs.some((job) => !done.has(jobKey(job)));
  const verification = playsNow ? undefined : run.verification;
  return {
    ...run,
    ...playedBy(playsNow ? [...earlier, VERSION] : earlier),
    planned: jobs.length,
    verification,
  };
}
