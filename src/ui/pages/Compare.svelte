<script lang="ts">
  import { exhibitsOf } from '../../packs/gallery.ts';
  import { byEntrant, entrantsOf } from '../../report/entrants.ts';
  import { describeConfounders } from '../../report/identity.ts';
  import { placeOf } from '../../store/run.ts';
  import Endings from '../compare/Endings.svelte';
  import NoiseTable from '../compare/NoiseTable.svelte';
  import PairedTable from '../compare/PairedTable.svelte';
  import TaskGrid from '../compare/TaskGrid.svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import RunControl from '../report/RunControl.svelte';
  import WhyItFailed from '../report/WhyItFailed.svelte';
  import { partsOnceLoaded, ShownRun } from '../shown-run.svelte.ts';
  import Results from '../table/Results.svelte';

  const { ids }: { ids: string[] } = $props();

  const SPEC = { title: 'Runs side by side' };

  const all = $derived([...new Set(ids)].map((id) => new ShownRun(id)));
  const groups = $derived(byEntrant(partsOnceLoaded(all)));
  const entrants = $derived(entrantsOf(groups));
  /** A fork has only one episode, so its score cannot be compared with a run's. */
  const isFork = $derived(entrants.some(({ run }) => run.config.fork));
  const runs = $derived(all.flatMap(({ run }) => run ?? []));
  /** An exhibit of the gallery leads with its scores and their causes. */
  const exhibit = $derived.by(() => {
    const [first, ...others] = exhibitsOf(runs);
    return others.length === 0 && runs.every(({ origin }) => origin?.gallery) ? first : undefined;
  });
  const warning = $derived(describeConfounders(entrants.map(({ run }) => run)));
</script>

<svelte:head><title>Compare · Benchtop</title></svelte:head>

<h1>{exhibit?.title ?? SPEC.title}</h1>
<Problem error={all.find(({ error }) => error)?.error} />

{#if isFork}
  <TaskGrid sides={entrants} />
{:else if entrants.length > 0}
  {#if warning && !exhibit}<p class="notice warn">{warning}</p>{/if}
  {#each all as shown (shown.id)}
    {#if shown.run && !placeOf(shown.run)}
      <RunControl {shown} name={entrants.find(({ run }) => run.id === shown.id)?.name} />
    {/if}
  {/each}
  <Results spec={SPEC} {groups} active={all.some(({ state }) => state?.active)}>
    {#snippet lead()}
      {#if exhibit}
        {#each entrants as { name, runs: own } (name)}
          <WhyItFailed
            runs={all.filter(({ id }) => own.some((run) => run.id === id))}
            title="Why {name} failed"
          />
        {/each}
        {#if warning}<p class="notice warn">{warning}</p>{/if}
      {/if}
    {/snippet}
    <NoiseTable {entrants} />
    {#if entrants.length > 1}<PairedTable {entrants} />{/if}
    <Endings {entrants} />
    <TaskGrid sides={entrants} />
  </Results>
{:else if all.some(({ run, error }) => !run && !error)}
  <Loading text="Loading the runs" />
{/if}
