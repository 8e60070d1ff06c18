<script lang="ts">
  import { adviceOn, DESIGNS, type DesignName } from '../../agents/choice.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft, trials }: { draft: Draft; trials?: number } = $props();

  const CHOICES = [...(Object.keys(DESIGNS) as DesignName[]), 'own'] as const;
</script>

<div class="row tight" role="group" aria-label="Design">
  {#each CHOICES as name (name)}
    <button
      type="button"
      class="tab"
      aria-pressed={draft.design === name}
      onclick={() => (draft.design = name)}
    >
      {name === 'own' ? 'Your own code' : name}
    </button>
  {/each}
</div>

{#if draft.design === 'own'}
  {#await import('./OwnAgent.svelte')}
    <Loading text="Loading the editor" />
  {:then { default: OwnAgent }}
    <OwnAgent {draft} />
  {:catch error}
    <Problem {error} />
  {/await}
{:else}
  <p>{DESIGNS[draft.design]}</p>
  {const advice = $derived(adviceOn({ agent: { name: draft.design }, trials }))}
  {#if advice}<p class="notice warn">{advice}</p>{/if}
{/if}
