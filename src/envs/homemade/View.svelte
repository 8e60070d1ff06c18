<script lang="ts">
  import Request from '../kit/Request.svelte';
  import type { ViewProps } from '../kit/view.ts';
  import type { HomemadeScene } from './scene.ts';
  import StateTree from './ui/StateTree.svelte';

  const { scene, initial, request, play }: ViewProps<HomemadeScene> = $props();
</script>

<Request {request} />
{#if 'state' in scene}
  {#if initial.rules && !play}
    <h2>Rules</h2>
    <p class="rules">{initial.rules}</p>
  {/if}
  <h2>
    State <span class="hint">The agent does not see this. What has changed since the start is marked.</span>
  </h2>
  <StateTree value={scene.state} before={initial.state} />
{:else}
  <p class="hint">This version of Benchtop cannot draw this episode's world.</p>
{/if}

<style>
  .rules {
    white-space: pre-wrap;
  }
</style>
