import type { Result } from '../core/episode.ts';
import { messageOf } from '../core/errors.ts';
import type { CataloguePack } from '../packs/catalogue.ts';
import { readPinned } from '../packs/pinned.ts';
import type { PackRef, RunConfig } from '../store/run.ts';
import { forecastPack } from './forecast.ts';
import { planRun } from './plan.ts';
import { findDesign } from './run-design.ts';
import type { Forecast } from './spending.ts';

/** Whether one of AgentBench's eight test sets can be played here, and at what cost. */

const DOWNLOAD_CURE =
  'Check the connection, or give its official files: drop them on the page, or name their folder with --data.';

export type Readiness = { pack: string } & ({ forecast: Forecast } | { problem: string; cure: string });

/** What the reference solver's episodes show to be wrong. A helper is not asked, so the lack of one is no fault. */
function faultIn(results: Result[], { helper, requires = {}, paper }: CataloguePack): string | undefined {
  for (const [name, wanted] of Object.entries(requires)) {
    const found = results
      .map(({ conditions }) => conditions?.[name] ?? wanted)
      .find((value) => value !== wanted);
    if (found) return `The ${name} is ${found}, and the official score needs the ${name} ${wanted}.`;
  }
  const failed = helper ? undefined : results.find(({ status }) => status === 'error');
  if (failed) return failed.reason;
  return results.some(({ score }) => score) ? undefined : paper?.ifUnsolved;
}

/** Finds out by trying: the set is loaded, and the reference solver plays a few of its tasks. No model is asked. */
export async function checkSet(
  pack: CataloguePack,
  find: () => Promise<PackRef>,
  setUp: RunConfig,
  signal: AbortSignal,
): Promise<Readiness> {
  const notReady = (problem: string): Readiness => ({
    pack: pack.id,
    problem,
    cure: pack.paper?.cure ?? DOWNLOAD_CURE,
  });
  try {
    const config = { ...setUp, packs: [await find()] };
    const jobs = await planRun(config);
    if (
      !config.shard &&
      new Set(jobs.map(({ task }) => task.id)).size < Math.min(config.limit ?? Infinity, pack.tasks)
    )
      return notReady(`Its files hold too few tasks: the set has ${pack.tasks}.`);
    const services = jobs[0]?.environment.services?.(config.options, readPinned);
    const plan = { design: await findDesign(config), services, signal };
    const { results, ...forecast } = await forecastPack(jobs, config, plan);
    const problem = faultIn(results, pack);
    return problem ? notReady(problem) : { pack: pack.id, forecast };
  } catch (error) {
    signal.throwIfAborted();
    return notReady(messageOf(error));
  }
}
