import { configSchema, newRun, type PackRef, type RunConfig } from '../store/run.ts';
import { startRun } from './active-runs.svelte.ts';
import { unlessPending } from './pending.ts';
import { go, href } from './routes.ts';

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
