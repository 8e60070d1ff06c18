<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import type { Status } from '../../core/status.ts';
  import { STATUS_MEANINGS } from '../../report/describe.ts';
  import { ENDINGS_NOTE, endingsGrid } from '../../report/endings.ts';
  import Wide from '../parts/Wide.svelte';

  const { results }: { results: Result[] } = $props();

  const [head = [], ...rows] = $derived(endingsGrid(results));
</script>

<div class="stack tight">
  <h3>How episodes ended{rows.flat().join().includes('(') ? ', beside the paper' : ''}</h3>
  <Wide label="Table of endings">
    <table class="compact">
      <thead>
        <tr>
          {#each head as title, column (title)}
            <th class={{ number: column > 0 }} title={STATUS_MEANINGS[title as Status]}>{title}</th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as [env, ...cells] (env)}
          <tr>
            <th scope="row">{env}</th>
            {#each cells as cell, column (column)}<td class="number">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Wide>
  <p class="hint">{ENDINGS_NOTE}</p>
</div>

<style>
  td {
    white-space: nowrap;
  }
</style>
