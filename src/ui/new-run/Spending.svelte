<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { count } from '../../lib/words.ts';
  import { forecastRun } from '../../run/forecast.ts';
  import { addForecasts, describeEstimate } from '../../run/spending.ts';
  import Problem from '../parts/Problem.svelte';
  import type { Draft } from './draft.svelte.ts';
  import PriceFields from './PriceFields.svelte';

  const { draft }: { draft: Draft } = $props();

  /** An estimate runs the user's own agent, so it is asked for anew whenever that code changes. */
  let wantedFor = $state<string>();
  const code = $derived((draft.design === 'own' && draft.ownAgent?.code) || '');
  const wanted = $derived(wantedFor === code);

  /** The form without its price, which changes the cost but not the tokens. */
  const plan = $derived.by(() => {
    const { design, packs, protocols, settings, options, plain } = draft;
    return JSON.stringify([design, packs, protocols, settings, options, { ...plain, name: undefined }]);
  });

  const forecasts = $derived.by(() => {
    if (!wanted || !plan) return undefined;
    const signal = getAbortSignal();
    return Promise.resolve().then(() =>
      Promise.all(draft.toConfigs().map((config) => forecastRun(config, signal))),
    );
  });
</script>

<PriceFields {draft} />

{#if forecasts}
  {#await forecasts}
    <p class="hint" role="status">Estimating…</p>
  {:then all}
    {const { episodes, low, high } = $derived(addForecasts(all))}
    <p class="notice" role="status">
      {count(episodes, 'episode')}: about <b>{describeEstimate(low, draft.givenPrice)}</b> if the model is as
      brief as the reference solver, and <b>{describeEstimate(high, draft.givenPrice)}</b> if it uses every step
      and token that it may.
    </p>
  {:catch error}
    <Problem {error} />
  {/await}
{:else}
  <div><button type="button" onclick={() => (wantedFor = code)}>Estimate tokens and cost</button></div>
{/if}
