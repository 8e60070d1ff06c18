<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '../../run/experiment/check-models.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import Loading from '../parts/Loading.svelte';
  import { remember } from '../preferences.ts';
  import { go, href } from '../routes.ts';
  import { startExperiment, type ActiveExperiment } from './active-experiments.svelte.ts';
  import type { ExperimentDraft } from './experiment-draft.svelte.ts';
  import Problems from './Problems.svelte';
  import { reveal } from '../parts/reveal.ts';

  /** The form that starts an experiment. It stays until the first model is ready, so a failed start leaves no run behind. */
  interface Props {
    form: ExperimentDraft;
    /** The time budget of a quick check. */
    minutes?: number;
    children: Snippet;
    /** The button that starts it, and what stands beside that. */
    bar: Snippet;
  }

  const { form, minutes, children, bar }: Props = $props();

  let isStarting = $state(false);
  let started = $state.raw<ActiveExperiment>();
  let problems = $state.raw<Partial<Problem>[]>([]);
  let element = $state<HTMLFormElement>();

  async function start(): Promise<void> {
    const { runs, accesses } = await form.toRuns();
    const id = placeOf(runs[0] as Run)?.id ?? '';
    started = startExperiment(id, { findRuns: async () => runs, accesses, minutes });
    if (!(await started.stored)) return void (problems = started.problems);
    if (accesses[0]?.role === 'model') remember('model', accesses[0].choice);
    // Whoever has gone to another page meanwhile stays there.
    if (element) go(form.quick ? href.check(id) : href.experiment(id));
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (isStarting) return;
    [isStarting, started, problems] = [true, undefined, []];
    start()
      .catch((error: unknown) => (problems = [{ error }]))
      .finally(() => (isStarting = false));
  }
</script>

<form class="narrow stack" onsubmit={submit} oninvalidcapture={reveal} bind:this={element}>
  {@render children()}
  <div class="launch card stack tight">
    {#if problems.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="problems stack tight" tabindex="0">
        <p>Nothing was played.</p>
        <Problems {problems} />
      </div>
    {/if}
    {#if isStarting}
      <Loading {...started?.current?.state.loading ?? { text: 'Checking every model' }} />
      <div><button type="button" onclick={() => started?.stop()}>Cancel</button></div>
    {:else}
      {@render bar()}
    {/if}
  </div>
</form>

<style>
  .problems {
    max-height: 35vh;
    overflow-y: auto;
  }
</style>
