<script lang="ts">
  import type { Snippet } from 'svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import type { Starter } from './starter.svelte.ts';

  /** The bar at the foot of a form. While a run starts, it shows that in place of its buttons. */
  const { starter, above, children }: { starter: Starter; above?: Snippet; children: Snippet } = $props();
</script>

<div class="launch card stack tight">
  <Problem error={starter.error} />
  {@render above?.()}
  {#if starter.starting}
    <Loading {...starter.starting.state.loading ?? { text: 'Starting' }} />
    <div><button type="button" onclick={() => starter.starting?.runner.stop()}>Cancel</button></div>
  {:else}
    <div class="row">{@render children()}</div>
  {/if}
</div>
