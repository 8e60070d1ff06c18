<script lang="ts">
  import { isProgram } from '../../agents/index.ts';
  import { hasFailed } from '../../report/diagnose.ts';
  import { accessesOf, type Role } from '../../run/experiment/access.ts';
  import { failuresAgain } from '../../run/experiment/retry.ts';
  import { ownRunsOf } from '../../run/experiment/runs.ts';
  import type { Secrets } from '../../run/runner.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import { saveRun } from '../../store/runs.ts';
  import { addressOf, recallKey } from '../models/stored-keys.ts';
  import Problem from '../parts/Problem.svelte';
  import { unlessPending } from '../pending.ts';
  import { go, href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { activeExperiments, heldSecrets, startExperiment } from './active-experiments.svelte.ts';

  /** The button that plays again what these runs failed, if they were played here and are at rest. */
  const { all }: { all: ShownRun[] } = $props();

  let error = $state.raw<unknown>();

  const isOwn = ({ origin, config: { fork, imported, model, packs } }: Run): boolean =>
    !origin && !fork && !imported && !isProgram(model.spec) && packs.length > 0;
  const isAtRest = $derived(all.every(({ state }) => !state?.active));
  const failures = $derived(
    (isAtRest ? all : [])
      .flatMap(({ run, results }) => (run && isOwn(run) ? { run, failed: results.filter(hasFailed) } : []))
      .filter(({ failed }) => failed.length > 0),
  );

  function known(run: Run, role: Role): Secrets {
    const choice = run.config[role];
    return heldSecrets(run, role) ?? { key: choice && recallKey(addressOf(choice)) };
  }

  async function start(): Promise<void> {
    const earlier = failures[0] && placeOf(failures[0].run)?.id;
    const accesses =
      activeExperiments.get(earlier ?? '')?.start.accesses ??
      accessesOf(
        all.flatMap(({ run }) => run ?? []),
        known,
      );
    const runs = failuresAgain(failures);
    const id = placeOf(runs[0] as Run)?.id ?? '';
    // They are stored first, so that their page can ask for a key that this tab no longer has.
    for (const run of runs) await saveRun(run);
    startExperiment(id, { findRuns: () => ownRunsOf(id), accesses });
    go(href.experiment(id));
  }

  function press(): void {
    unlessPending(['failures', ...all.map(({ id }) => id)], start).catch(
      (thrown: unknown) => (error = thrown),
    );
  }
</script>

{#if failures.length > 0}
  <button title="In new runs, which change no score" onclick={press}>Play the failures again</button>
{/if}
<Problem {error} />
