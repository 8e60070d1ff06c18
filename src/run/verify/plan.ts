import { episodeKey, type Result } from '../../core/episode.ts';
import { messageOf } from '../../core/errors.ts';
import { groupBy } from '../../core/group-by.ts';
import { letPageAnswer } from '../../lib/slices.ts';
import type { Run } from '../../store/run.ts';
import { jobKey, type Job } from '../job.ts';
import { findJobs, planRun } from '../plan.ts';

export interface ReplayPlan {
  /** Today's job for an episode, a sentence that says why its pack cannot be had, or `undefined` if its task is gone. */
  jobFor(result: Result): Job | string | undefined;
  /** How many planned episodes the results lack. */
  missing: number;
}

const taskOf = (result: Result): string => episodeKey({ ...result, trial: 0 });

/** The count of planned episodes comes from the set-up where it can, because a header's `planned` is easily edited. */
export async function planReplay({ config, planned = 0 }: Run, results: Result[]): Promise<ReplayPlan> {
  const jobs = await planRun({ ...config, trials: 1, fork: undefined }, results).catch(() => []);
  await letPageAnswer();
  const byTask = new Map(jobs.map((job) => [jobKey({ ...job, trial: 0 }), job]));
  const unplanned = results.filter((result) => !byTask.has(taskOf(result)));
  const finders = new Map<string, ReplayPlan['jobFor']>();
  for (const [pack, own] of groupBy(unplanned, ({ pack }) => pack))
    finders.set(pack, await findJobs(config, own).catch((error: unknown) => () => messageOf(error)));

  await letPageAnswer();
  const present = results.filter((result) => byTask.has(taskOf(result)) && result.trial < config.trials);
  const lacking = config.retry ? jobs.length - results.length : jobs.length * config.trials - present.length;
  // A fork or a kept episode is one trial of its task, whichever that is.
  const isAlone = planned === 1 && jobs.length === 1 && unplanned.length === 0 && results.length === 1;
  return {
    jobFor(result) {
      const job = byTask.get(taskOf(result));
      return job ? { ...job, trial: result.trial } : finders.get(result.pack)?.(result);
    },
    missing: isAlone ? 0 : Math.max(0, lacking, planned - results.length),
  };
}
