<script lang="ts">
  import type { Table } from '../../report/table.ts';
  import { verdictOn } from '../../report/table/verdict.ts';

  const { table, soFar }: { table: Table; soFar: boolean } = $props();

  const { headline, sentences, tests } = $derived(verdictOn(table));
</script>

<div class="stack tight" role="status" aria-label="Verdict">
  <h2>{soFar && table.columns.length > 0 ? 'So far: ' : ''}{headline}</h2>
  {#if sentences.length > 0}<p>{sentences.join(' ')}</p>{/if}
  {#if tests.length > 0}
    <details>
      <summary class="hint">Show the statistics</summary>
      {#each tests as test, index (index)}<p class="hint">{test}</p>{/each}
    </details>
  {/if}
</div>

<style>
  div {
    flex: 1 1 20rem;
  }
  h2 {
    font-size: 1.25rem;
  }
</style>
