import { newRun, type Run } from '../store/run.ts';
import { readResults } from '../store/runs.ts';
import { cleanPlace, findUnfinished } from './experiment/runs.ts';
import { quickSchedule, type Outlook } from './quick-schedule.ts';
import { findChangedTasks } from './resume.ts';
import type { Schedule } from './runner.ts';

/** What a quick check has beyond any other experiment: rounds under new seeds, and a time budget. */

async function isOutdated(round: Run[]): Promise<boolean> {
  for (const { id, config } of round)
    if ((await findChangedTasks(config, await readResults(id))).length > 0) return true;
  return false;
}

export function lastRound(runs: Run[]): Run[] {
  const seed = Math.max(...runs.map(({ config }) => config.seed));
  return runs.filter(({ config }) => config.seed === seed);
}

/** The runs that *Run more* plays: the last round if it is unfinished and its tasks have not changed, or else a new round. */
export async function nextRound(runs: Run[]): Promise<Run[]> {
  const last = lastRound(runs);
  if ((await findUnfinished(last)).length > 0 && !(await isOutdated(last))) return last;
  return last.map((run) => ({
    ...newRun({ ...run.config, seed: run.config.seed + 1 }),
    experiment: cleanPlace(run),
  }));
}

/**
 * Shares the time of a round. Each model gets an equal share of what is left. It plays only the tasks that the models
 * before it finished, because only tasks that all of them played can be compared.
 */
export class TimeBudget {
  /** Tells how the present turn stands. */
  outlook?: () => Outlook | undefined;
  #only?: Set<string>;
  #settle?: () => void;

  constructor(private msLeft: number) {}

  /** Whether a model has done all that it could be compared on. */
  hasCaughtUp(done: Set<string>): boolean {
    return this.#only !== undefined && [...this.#only].every((key) => done.has(key));
  }

  /** `turns` counts this turn and those to come. `findDone` gives the keys of the episodes that the model has finished. */
  beginTurn(turns: number, findDone: () => Set<string>): Schedule {
    const [share, only] = [this.msLeft / turns, this.#only];
    // The clock starts with the first episode, so that downloading and loading a model are not counted.
    let started: number | undefined;
    const spent = (): number => performance.now() - (started ??= performance.now());
    const schedule = quickSchedule({
      msLeft: () => share - spent(),
      hasResult: () => findDone().size > 0,
      only,
    });
    this.outlook = schedule.outlook;
    this.#settle = () => {
      this.msLeft -= Math.min(spent(), share);
      this.#only = new Set([...findDone()].filter((key) => only?.has(key) ?? true));
    };
    return schedule;
  }

  endTurn(): void {
    this.#settle?.();
  }
}
