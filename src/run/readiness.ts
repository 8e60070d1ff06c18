import type { Result } from '../core/episode.ts';
import { messageOf } from '../core/errors.ts';
import type { PinnedFile } from '../core/pack.ts';
import type { CataloguePack } from '../packs/catalogue.ts';
import { loadPack } from '../packs/load.ts';
import { readPinned } from '../packs/pinned.ts';
import type { PackRef, RunConfig } from '../store/run.ts';
import { forecastPack } from './forecast.ts';
import { planRun } from './plan.ts';
import { findDesign } from './run-design.ts';
import type { Forecast } from './spending.ts';

/** Whether one of AgentBench's eight test sets can be played here, and at what cost. */

const FILES_CURE =
  'Check the connection, or get a copy of the repository that the address names. Drop its folder on the page, or name it with --data.';

export type Readiness = { pack: string } & (
  { forecast: Forecast } | { problem: string; cure?: string; detail?: string }
);

/** What the reference solver's episodes show to be wrong. */
function faultIn(results: Result[], { requires = {}, paper }: CataloguePack): string | undefined {
  for (const [name, wanted] of Object.entries(requires)) {
    const found = results
      .map(({ conditions }) => conditions?.[name] ?? wanted)
      .find((value) => value !== wanted);
    if (found) return `The ${name} is ${found}, and the official score needs the ${name} ${wanted}.`;
  }
  const failed = results.find(({ status }) => status === 'error');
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
  const notReady = (problem: string): Readiness => ({ pack: pack.id, problem, cure: pack.paper?.cure });
  const lost: unknown[] = [];
  const read = (file: PinnedFile): Promise<Uint8Array> =>
    readPinned(file).catch((error: unknown) => {
      lost.push(error);
      throw error;
    });
  try {
    const reference = await find();
    // A task whose own file is lost does not stop its pack from loading.
    const { tasks } = await loadPack(reference, setUp.seed, undefined, read);
    if (lost.length > 0) throw lost[0];
    if (tasks.length < Math.min(setUp.limit ?? Infinity, pack.tasks))
      return notReady(`Its files hold only ${tasks.length} of its ${pack.tasks} tasks.`);
    const config = { ...setUp, packs: [reference] };
    const jobs = await planRun(config);
    const services = jobs[0]?.environment.services?.(config.options, readPinned);
    const plan = { design: await findDesign(config), services, signal };
    const { results, ...forecast } = await forecastPack(jobs, config, plan);
    const problem = faultIn(results, pack);
    return problem ? notReady(problem) : { pack: pack.id, forecast };
  } catch (error) {
    signal.throwIfAborted();
    if (lost.length === 0) return notReady(messageOf(error));
    const cure = [FILES_CURE, pack.paper?.cure].filter(Boolean).join(' ');
    return { pack: pack.id, problem: 'Some of its files could not be had.', detail: messageOf(error), cure };
  }
}
