<script lang="ts">
  import { breakDown } from '../../report/breakdown.ts';
  import { describePaired, describeShortage } from '../../report/describe.ts';
  import type { Entrant } from '../../report/entrants.ts';
  import { Sliced } from '../sliced.svelte.ts';
  import DifferenceTable from './DifferenceTable.svelte';

  /** Any one entrant against any other. It is worked out only when it is opened. */
  const { entrants }: { entrants: Entrant[] } = $props();

  let open = $state(false);
  let chosen = $state([0, 1]);

  const breakdown = new Sliced(() => {
    const [first, second] = chosen.map((index) => entrants[index]);
    return open && first && second ? breakDown(first, second) : undefined;
  });
</script>

<details class="card" bind:open>
  <summary><h2>One against another</h2></summary>
  {#if open && breakdown.value}
    {const { names, rows } = $derived(breakdown.value)}
    <div class="stack tight">
      <div class="fields">
        {#each ['Entrant', 'Against'] as label, side (label)}
          <label class="field">
            <span>{label}</span>
            <select bind:value={chosen[side]}>
              {#each entrants as { name }, index (name)}<option value={index}>{name}</option>{/each}
            </select>
          </label>
        {/each}
      </div>
      {#if rows[0]}
        <p>{describePaired(rows[0])} {rows[0].more ? describeShortage(rows[0].more) : ''}</p>
        <DifferenceTable headings={['Shared tasks', ...names]} {rows} />
        {#if rows.length > 2}<p class="hint">
            Of many rows, one may stand out by chance. The first decides.
          </p>{/if}
      {:else}
        <p>They have no task in common. A built-in pack has other tasks under another seed.</p>
      {/if}
    </div>
  {/if}
</details>

<style>
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16rem), 1fr));
  }
</style>
