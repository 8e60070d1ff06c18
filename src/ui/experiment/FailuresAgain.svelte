<script lang="ts">
  import { accessesOf } from '../../run/experiment/access.ts';
  import { canPlayAgain, failuresAgain } from '../../run/experiment/retry.ts';
  import { ownRunsOf } from '../../run/experiment/runs.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import { saveRun } from '../../store/runs.ts';
  import { knownSecretsOf } from '../known-secrets.ts';
  import Problem from '../parts/Problem.svelte';
  import { unlessPending } from '../pending.ts';
  import { go, href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { activeExperiments, startExperiment } from './active-experiments.svelte.ts';
  import { hasFailed } from '../../core/episode.ts';

  /** The button that plays again what these runs failed, if they were played here and are at rest. */
  const { all }: { all: ShownRun[] } = $props();

  let error = $state.raw<unknown>();

  const isAtRest = $derived(all.every(({ state }) => !state?.active));
  const failures = $derived(
    (isAtRest ? all : [])
      .flatMap(({ run, results }) =>
        run && canPlayAgain(run) ? { run, failed: results.filter(hasFailed) } : [],
      )
      .filter(({ failed }) => failed.length > 0),
  );

  async function start(): Promise<void> {
    const earlier = failures[0] && placeOf(failures[0].run)?.id;
    const accesses =
      activeExperiments.get(earlier ?? '')?.start.accesses ??
      accessesOf(
        all.flatMap(({ run }) => run ?? []),
        knownSecretsOf,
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
