import { newRun, type RunConfig } from '../../store/run.ts';
import { saveRun } from '../../store/runs.ts';
import { startRuns, type ActiveRun } from '../active-runs.svelte.ts';
import { remember } from '../preferences.ts';
import { go, href } from '../routes.ts';
import type { Draft } from './draft.svelte.ts';

/** Starts a form's runs, and goes to them. */
export class Starter {
  starting = $state.raw<ActiveRun>();
  error = $state.raw<unknown>();

  constructor(private readonly draft: Draft) {}

  start(configs: () => RunConfig[]): void {
    if (this.starting) return;
    this.error = undefined;
    this.#begin(configs).catch((thrown: unknown) => ([this.error, this.starting] = [thrown, undefined]));
  }

  /** Stays on the page until the tasks and the model are there, so that a failed start leaves no run behind. */
  async #begin(configs: () => RunConfig[]): Promise<void> {
    const { secrets, helperSecrets, choice } = this.draft;
    const runs = configs().map(newRun);
    const [first] = startRuns(runs, { agent: secrets, helper: helperSecrets }) as [ActiveRun];
    this.starting = first;
    if (!(await first.begun)) throw first.runner.error;

    remember('model', choice);
    const { id, planned } = first.runner.run;
    await Promise.all(runs.slice(1).map((run) => saveRun({ ...run, planned })));
    go(runs.length > 1 ? href.compare(runs.map((run) => run.id)) : href.run(id));
  }
}
