import { episodeKey, type Result } from '../../core/episode.ts';
import { newId, newRun, placeOf, type Place, type Run, type RunConfig } from '../../store/run.ts';
import { listRuns, readResults } from '../../store/runs.ts';
import { isOpen } from '../resume.ts';

/** An experiment has no record of its own: it is the runs that name it. */

export const entrantOf = (run: Run): number => placeOf(run)?.entrant ?? 0;

export function newExperiment(
  entrants: { config: RunConfig; model: string; agent: string }[],
  about: Pick<Place, 'title' | 'quick'>,
): Run[] {
  const id = newId();
  return entrants.map(({ config, model, agent }, entrant) => ({
    ...newRun(config),
    experiment: { id, entrant, ...about, model, agent },
  }));
}

/** A run's place, without what its last turn left there. */
export function cleanPlace(run: Run): Place | undefined {
  const place = placeOf(run);
  return place && { ...place, playing: undefined, problem: undefined };
}

/** The stored runs of an experiment, in the order of play. */
export async function runsOf(id: string): Promise<Run[]> {
  return (await listRuns())
    .filter((run) => placeOf(run)?.id === id)
    .sort((a, b) => entrantOf(a) - entrantOf(b) || a.config.seed - b.config.seed);
}

/** Those that may be played on. A run that came in a file or a link is only shown. */
export async function ownRunsOf(id: string): Promise<Run[]> {
  return (await runsOf(id)).filter(({ origin }) => !origin);
}

export function titleOf(run: Run): string {
  const { title, quick } = placeOf(run) ?? {};
  if (run.config.retry) return title ? `${title}, failures again` : 'Failures again';
  return title ?? (quick ? 'Quick check' : 'Experiment');
}

export const doneAmong = (results: Iterable<Result>): Set<string> =>
  new Set([...results].filter((result) => !isOpen(result)).map(episodeKey));

/** The runs that have episodes left to play, each with the keys of those that it has done. */
export async function findUnfinished(runs: Run[]): Promise<{ run: Run; done: Set<string> }[]> {
  const all = await Promise.all(
    runs.map(async (run) => ({ run, done: doneAmong(await readResults(run.id)) })),
  );
  return all.filter(({ run, done }) => done.size < (run.planned ?? Infinity));
}
