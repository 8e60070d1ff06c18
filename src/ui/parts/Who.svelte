<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { nameOf, waysOf } from '../../report/agent-name.ts';
  import { marksOf } from '../../report/marks.ts';
  import type { Run } from '../../store/run.ts';
  import Marks from './Marks.svelte';

  /** The heading of an episode: who played it, in which way, and where it came from. */
  const { run, result }: { run: Run; result: Result } = $props();

  // An episode that is under way does not tell yet which noise has acted on it.
  const ways = $derived(waysOf(run, result.noise));
</script>

<h2>{nameOf(run)}</h2>
<Marks marks={marksOf(run)} />
{#if result.protocol && run.config.model.spec !== 'person'}<span class="badge">
    {result.protocol} protocol
  </span>{/if}
{#each ways as way, index (index)}<span class="badge warn">{way}</span>{/each}

<style>
  .badge {
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
