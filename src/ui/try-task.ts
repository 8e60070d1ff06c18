import { compareResults, type Rank } from '../core/episode.ts';
import { planRun } from '../run/plan.ts';
import type { Runner } from '../run/runner.ts';
import { configSchema, newRun, type PackRef, type RunConfig } from '../store/run.ts';
import { startRun } from './active-runs.svelte.ts';
import { unlessPending } from './pending.ts';
import { goUnlessLeft, href } from './routes.ts';

type Choices = Pick<RunConfig, 'seed' | 'options' | 'helper' | 'noise'>;

/** The runners whose person has been shown their task. A run's page leads on to it only once, so that Back works. */
export const ledToTask = new WeakSet<Runner>();

/** Lets the person play one task, as a run of its own. */
export function tryTask(
  pack: PackRef,
  task: string,
  { seed, options, helper, noise }: Choices,
  go = goUnlessLeft(),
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

/** The tasks of a pack that can be played here, by level. */
async function placesIn(pack: PackRef, { seed, options }: Choices): Promise<Rank[]> {
  const jobs = await planRun(configSchema.parse({ model: { spec: 'person' }, seed, options, packs: [pack] }));
  return jobs
    .filter(({ environment, task }) => environment.canHost?.(task, options) ?? true)
    .map(({ task }) => ({ pack: pack.id, task: task.id, level: task.level, trial: 0 }))
    .sort(compareResults);
}

/** Lets the person play a pack's first task of its lowest level. */
export async function tryFirstTask(pack: PackRef, choices: Choices, go = goUnlessLeft()): Promise<void> {
  const [first] = await placesIn(pack, choices);
  if (!first) throw new Error(`No task of ${pack.id} can be played here.`);
  await tryTask(pack, first.task, choices, go);
}

/** Lets the person play the task that follows this one in its pack, by level. After the last comes the first. */
export async function tryNextTask(pack: PackRef, after: Rank, choices: Choices): Promise<void> {
  const go = goUnlessLeft();
  const places = await placesIn(pack, choices);
  const next = places.find((place) => compareResults(place, after) > 0) ?? places[0] ?? after;
  await tryTask(pack, next.task, choices, go);
}
