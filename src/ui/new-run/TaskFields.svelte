<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { PackRef } from '../../store/run.ts';
  import NumberField from '../parts/NumberField.svelte';
  import ConcurrencyField from './ConcurrencyField.svelte';
  import type { Draft } from './draft.svelte.ts';
  import HelperPicker from './HelperPicker.svelte';
  import PackPicker from './PackPicker.svelte';

  /** The cards that choose the tasks, and their helper if they need one. */
  interface Props {
    draft: Draft;
    instructed: PackRef[];
    /** Further fields. */
    children?: Snippet;
  }

  let { draft, instructed = $bindable(), children }: Props = $props();
</script>

<section class="card stack">
  <h2>Which tasks</h2>
  <PackPicker {draft} bind:instructed />
  <div class="fields">
    <NumberField label="Tasks per pack" placeholder="all" bind:value={draft.plain.limit} />
    <NumberField label="Trials per task" placeholder="1" max="1000" bind:value={draft.plain.trials} />
    <NumberField label="Seed" placeholder="0" min="0" bind:value={draft.plain.seed} />
    <ConcurrencyField {draft} />
    {@render children?.()}
  </div>
</section>

{#if draft.hasHelper}
  <section class="card stack">
    <h2>Who is the {draft.helperRole ?? 'helper'}</h2>
    <HelperPicker {draft} />
  </section>
{/if}
