import { SvelteMap } from 'svelte/reactivity';
import type { ProtocolName } from '../../core/settings.ts';
import type { ModelChoice } from '../../models/backend.ts';
import { unloadModel } from '../../models/backends.ts';
import { QUICK } from '../../packs/catalogue.ts';
import { isOpen, type Secrets } from '../../run/runner.ts';
import { configSchema, newRun, type Run } from '../../store/run.ts';
import { readResults, saveRun } from '../../store/runs.ts';
import { startRun, type ActiveRun } from '../active-runs.svelte.ts';
import { keepAwake } from './keep-awake.ts';

const UNLOAD_MS = 5000;

/** One run for each model, all on the same tasks. */
export function newRound(
  models: ModelChoice[],
  protocol: ProtocolName | undefined,
  seed = 0,
  id?: string,
): Run[] {
  const runs = models.map((model) =>
    newRun(configSchema.parse({ model, packs: [{ id: QUICK.id }], protocol, seed })),
  );
  return runs.map((run, model) => ({ ...run, check: { id: id ?? (runs[0] as Run).id, model } }));
}

async function countDone({ id }: Run): Promise<number> {
  return (await readResults(id)).filter((result) => !isOpen(result)).length;
}

/** The runs that *Run more* plays: the last round if it is unfinished, or else one on new tasks. */
export async function nextRound(runs: Run[]): Promise<Run[]> {
  const seed = Math.max(...runs.map(({ config }) => config.seed));
  const last = runs
    .filter(({ config }) => config.seed === seed)
    .sort((a, b) => (a.check?.model ?? 0) - (b.check?.model ?? 0));
  const done = await Promise.all(last.map(countDone));
  if (last.some(({ planned = 1 }, index) => (done[index] ?? 0) < planned)) return last;
  const models = last.map(({ config }) => config.model);
  return newRound(models, last[0]?.config.protocol, seed + 1, last[0]?.check?.id);
}

/**
 * Plays a round within a time budget, one model after another, so that only one is ever loaded. Each gets an equal
 * share of the time that is left, always ends the episode that it is in, and plays no task that an earlier one missed.
 */
export class QuickCheck {
  current = $state.raw<ActiveRun>();
  active = $state(true);
  error = $state.raw<unknown>();
  /** Resolves once the first model is ready, with true; or with false if the check ended before that. */
  readonly begun: Promise<boolean>;
  #stopped = false;

  constructor(
    readonly round: Run[],
    readonly secrets: Secrets[],
    minutes: number,
  ) {
    const begun = Promise.withResolvers<boolean>();
    this.begun = begun.promise;
    const release = keepAwake();
    this.#play(minutes * 60_000, () => begun.resolve(true))
      .catch((error: unknown) => (this.error = error))
      .finally(() => {
        release();
        this.active = false;
        begun.resolve(false);
      });
  }

  stop(): void {
    this.#stopped = true;
    this.current?.runner.stop();
  }

  async #play(budgetMs: number, onBegun: () => void): Promise<void> {
    let msLeft = budgetMs;
    let reach = Infinity;
    for (const [index, run] of this.round.entries()) {
      if (this.#stopped) return;
      let done = await countDone(run);
      if (done >= reach) continue;

      const { runner, begun, ended } = (this.current = startRun(run, { player: this.secrets[index] }));
      const share = msLeft / (this.round.length - index);
      // Downloading and loading a model are not counted.
      const started = begun.then(() => performance.now());
      runner.onEpisode = async ({ result }) => {
        if (!isOpen(result)) done++;
        if (done >= reach || performance.now() - (await started) >= share) runner.stop();
      };
      if ((await begun) && index === 0) {
        const { planned } = runner.run;
        await Promise.all(this.round.slice(1).map((later) => saveRun({ planned, ...later })));
        onBegun();
      }
      await ended;
      if (runner.error) throw runner.error;
      msLeft = Math.max(msLeft - (performance.now() - (await started)), msLeft - share);
      reach = Math.min(reach, done);
      // Ollama would keep the model beside the next one. If it cannot be told, it makes room by itself.
      if (this.round.length > 1)
        await unloadModel(run.config.model, {
          ...this.secrets[index],
          signal: AbortSignal.timeout(UNLOAD_MS),
        }).catch(() => undefined);
    }
  }
}

/** By check id. An entry stays after it ends, to keep the keys for *Run more*. */
export const quickChecks = new SvelteMap<string, QuickCheck>();

export function startCheck(round: Run[], secrets: Secrets[], minutes: number): QuickCheck {
  const check = new QuickCheck(round, secrets, minutes);
  quickChecks.set(round[0]?.check?.id ?? '', check);
  return check;
}
