<script lang="ts">
  import { groupBy } from '../../core/group-by.ts';
  import type { Entrant } from '../../report/entrants.ts';
  import { noiseDrops } from '../../report/noise-drop.ts';
  import { Sliced } from '../sliced.svelte.ts';
  import DifferenceTable from './DifferenceTable.svelte';

  const { entrants }: { entrants: Entrant[] } = $props();

  const drops = new Sliced(() => noiseDrops(entrants));
  const agents = $derived([...groupBy(drops.value ?? [], ({ clean }) => clean)]);
</script>

{#each agents as [clean, own] (clean.name)}
  {const rows = $derived(own.flatMap(({ noise, paired }) => (paired ? { name: noise, ...paired } : [])))}
  {const idle = $derived(
    own.filter(({ paired, changed }) => !paired && changed === 0).map(({ noise }) => noise),
  )}
  {const notes = $derived(own.flatMap(({ noise, notes }) => notes.map((note) => `${noise}: ${note}`)))}
  <section class="card stack tight" aria-label="Noise">
    <h2>What noise costs {clean.name}</h2>
    <DifferenceTable headings={['Noise', 'Noisy', 'Clean']} {rows} />
    <p class="hint">
      Each row pairs the tasks that its noise acted on with the same tasks played clean.
      {#if idle.length > 0}No such task has been played for: {idle.join('; ')}.{/if}
    </p>
    {#each notes as note, place (place)}<p class="notice warn">{note}</p>{/each}
  </section>
{/each}
