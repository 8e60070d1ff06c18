<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { count } from '../../lib/words.ts';
  import { forecastRun } from '../../run/forecast.ts';
  import { addTokens, costOf, type Tokens } from '../../run/spending.ts';
  import NumberField from '../parts/NumberField.svelte';
  import Problem from '../parts/Problem.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  const NONE: Tokens = { input: 0, output: 0 };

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

  function describe(parts: Tokens[]): string {
    const tokens = parts.reduce(addTokens, NONE);
    const { input = 0, output = 0 } = draft.price;
    const cost =
      input + output > 0 ? `, costing ${Number(costOf(tokens, { input, output }).toPrecision(2))}` : '';
    return count(Number((tokens.input + tokens.output).toPrecision(2)), 'token') + cost;
  }
</script>

<div class="fields">
  <NumberField label="Price per million in" min="0" step="any" bind:value={draft.price.input} />
  <NumberField label="Price per million out" min="0" step="any" bind:value={draft.price.output} />
  <NumberField
    label="Token cap"
    placeholder="none"
    hint="A run pauses here."
    bind:value={draft.plain.tokenCap}
  />
</div>

{#if forecasts}
  {#await forecasts}
    <p class="hint" role="status">Estimating…</p>
  {:then all}
    <p class="notice" role="status">
      {count(
        all.reduce((sum, { episodes }) => sum + episodes, 0),
        'episode',
      )}: about <b>{describe(all.map(({ low }) => low))}</b> if the model is as brief as the reference solver,
      and <b>{describe(all.map(({ high }) => high))}</b> if it uses every step and token that it may.
    </p>
  {:catch error}
    <Problem {error} />
  {/await}
{:else}
  <div><button type="button" onclick={() => (wantedFor = code)}>Estimate tokens and cost</button></div>
{/if}
