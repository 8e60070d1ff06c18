<script lang="ts">
  import { unpackShared } from '../../share/shared.ts';
  import Problem from '../parts/Problem.svelte';
  import SharedEpisode from './SharedEpisode.svelte';
  import SharedSetUp from './SharedSetUp.svelte';

  const { parts }: { parts: string[] } = $props();
</script>

<svelte:head><title>Shared with you · Benchtop</title></svelte:head>

{#await unpackShared(parts[0] ?? '') then shared}
  {#if shared.kind === 'episode'}
    <SharedEpisode run={shared.run} episode={shared.episode} />
  {:else}
    <SharedSetUp config={shared.config} />
  {/if}
{:catch error}
  <h1>This link cannot be opened</h1>
  <Problem {error} />
{/await}
