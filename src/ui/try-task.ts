import { compareResults, type Result } from '../core/episode.ts';
import type { Job } from '../run/job.ts';
import { planRun } from '../run/plan.ts';
import type { Runner } from '../run/runner.ts';
import { configSchema, newRun, type PackRef, type RunConfig } from '../store/run.ts';
import { startRun } from './active-runs.svelte.ts';
import { unlessPending } from './pending.ts';
import { go, href } from './routes.ts';

/** The runners whose person has been shown their task. A run's page leads on to it only once, so that Back works. */
export const ledToTask = new WeakSet<Runner>();

/** Lets the person play one task, as a run of its own. */
export function tryTask(
  pack: PackRef,
  task: string,
  { seed, options, helper, noise }: Pick<RunConfig, 'seed' | 'options' | 'helper' | 'noise'>,
): Promise<void> {
  const run = newRun(
    configSchema.parse({
      model: { spec: 'person' },
      packs: [pack],
      only: [task],
      seed,
      options,
      helper,
      noise,
    }),
  );
  return unlessPending(['try', run.config], async () => {
    const { runner, begun } = startRun(run);
    if (!(await begun)) throw runner.error;
    go(href.episode(run.id, { pack: pack.id, task, trial: 0 }));
  });
}

/** Lets the person play the task that follows this one in its pack, by level. After the last comes the first. */
export async function tryNextTask(pack: PackRef, after: Result, config: RunConfig): Promise<void> {
  const { model, seed, options } = config;
  const jobs = await planRun(configSchema.parse({ model, seed, options, packs: [pack] }));
  const placeOf = ({ task }: Job): Result => ({ ...after, task: task.id, level: task.level });
  const places = jobs
    .filter(({ environment, task }) => environment.canHost?.(task, options) ?? true)
    .map(placeOf)
    .sort(compareResults);
  const next = places.find((place) => compareResults(place, after) > 0) ?? places[0] ?? after;
  await tryTask(pack, next.task, config);
}
