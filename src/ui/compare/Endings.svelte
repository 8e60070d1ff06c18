<script lang="ts">
  import { describeInfo, describeUsage } from '../../report/describe.ts';
  import type { Entrant } from '../../report/entrants.ts';
  import { countStatuses, totalUsage } from '../../report/report.ts';
  import StatusBar from '../report/StatusBar.svelte';

  /** How each entrant's episodes ended. That matters most between protocols, so there it starts open. */
  const { entrants }: { entrants: Entrant[] } = $props();

  const protocolsDiffer = $derived(new Set(entrants.map(({ run }) => run.config.protocol)).size > 1);
  let open = $derived(protocolsDiffer);
</script>

<details class="card" bind:open>
  <summary><h2>How episodes ended</h2></summary>
  {#each open ? entrants : [] as { name, run, played } (name)}
    {const results = $derived(played.map(({ result }) => result))}
    <div class="line">
      <div>
        <h3>{name}</h3>
        <p class="hint">{[...describeInfo(run.info), ...describeUsage(totalUsage(results))].join(' · ')}</p>
      </div>
      <StatusBar statuses={countStatuses(results)} />
    </div>
  {/each}
  {#if protocolsDiffer}
    <p class="line hint">
      A model that scores better under lenient or constrained than under text can do more than it can format.
      One that scores badly under all of them cannot do the tasks.
    </p>
  {/if}
</details>

<style>
  .line {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr));
    gap: 0.4rem 1.5rem;
    margin-top: 0.8rem;
    padding-top: 0.8rem;
    border-top: 1px solid var(--line);
  }
</style>
