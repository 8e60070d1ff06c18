<script lang="ts">
  import { receiveEpisode } from '../../share/receive.ts';
  import { unpackShared } from '../../share/shared.ts';
  import { receiveTable } from '../../share/table-link.ts';
  import { NOT_LOADED } from '../parts/not-loaded.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { readStep } from '../routes.ts';
  import SharedEpisode from './SharedEpisode.svelte';
  import SharedSetUp from './SharedSetUp.svelte';

  const { parts }: { parts: string[] } = $props();
  const token = $derived(parts[0] ?? '');
</script>

<svelte:head><title>Shared with you · Benchtop</title></svelte:head>

{#await unpackShared(token)}<Loading text="Loading the link" />{:then shared}
  {#if shared.kind === 'episode'}
    {#await receiveEpisode(shared.run, token)}<Loading text="Loading the episode" />{:then run}
      <SharedEpisode {run} episode={shared.episode} step={readStep(parts[1])} />
    {/await}
  {:else if shared.kind === 'table'}
    {#await Promise.all([receiveTable(shared.groups, token), import('./SharedTable.svelte')])}<Loading
        text="Loading the table"
      />{:then [rows, table]}
      <table.default spec={shared.spec} {rows} />
    {:catch}
      <Problem error={NOT_LOADED} />
    {/await}
  {:else}
    <SharedSetUp config={shared.config} />
  {/if}
{:catch error}
  <h1>This link cannot be opened</h1>
  <Problem {error} />
{/await}
