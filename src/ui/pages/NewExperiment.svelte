<script lang="ts">
  import type { Component } from 'svelte';
  import Earlier from '../experiment/Earlier.svelte';
  import QuickForm from '../experiment/QuickForm.svelte';
  import { NOT_LOADED } from '../parts/not-loaded.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';

  const { quick }: { quick: boolean } = $props();

  /** The whole form comes with the reader of YAML, which no other page needs. */
  async function load(): Promise<Component> {
    const { default: form, restore } = await import('../experiment/ExperimentForm.svelte');
    await restore();
    return form;
  }
</script>

<svelte:head><title>{quick ? 'Quick check' : 'New experiment'} · Benchtop</title></svelte:head>

{#if quick}
  <QuickForm />
{:else}
  {#await load()}<Loading />{:then ExperimentForm}<ExperimentForm />{:catch}<Problem
      error={NOT_LOADED}
    />{/await}
{/if}
<Earlier {quick} />
