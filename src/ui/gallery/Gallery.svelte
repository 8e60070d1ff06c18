<script lang="ts">
  import { EXHIBITS, exhibitsOf, lookUpExhibit, type Exhibit } from '../../packs/gallery.ts';
  import { listRuns } from '../../store/runs.ts';
  import { href } from '../routes.ts';
  import Caveats from './Caveats.svelte';
  import OpenExhibit from './OpenExhibit.svelte';

  const { parts }: { parts: string[] } = $props();

  const chosen = $derived(lookUpExhibit(parts[0]));
  let kept = $state.raw<Exhibit[]>([]);
  // Opening an exhibit reports a fault of storage.
  listRuns().then(
    (runs) => (kept = exhibitsOf(runs)),
    () => undefined,
  );

  function costOf(exhibit: Exhibit): string {
    if (kept.includes(exhibit)) return 'Already in this browser';
    return exhibit.megabytes ? `Downloads ${exhibit.megabytes} MB from GitHub` : 'Comes with this page';
  }
</script>

<svelte:head><title>Gallery · Benchtop</title></svelte:head>

{#if chosen}
  <OpenExhibit exhibit={chosen} />
{:else}
  <div>
    <h1>Gallery</h1>
    <p class="hint">
      Results of real models, to explore with no model and no key. What you open joins
      <a href={href.runs}>Runs</a> and the <a href={href.leaderboard}>leaderboard</a>, marked as the
      gallery's.
    </p>
  </div>
  {#if parts[0]}<p class="notice warn" role="alert">The gallery has nothing at that address.</p>{/if}
  <div class="exhibits">
    {#each EXHIBITS as exhibit (exhibit.id)}
      <section class="card" aria-label={exhibit.title}>
        <div class="stack tight">
          <h2>{exhibit.title}</h2>
          <p>{exhibit.summary}</p>
        </div>
        <div class="open stack tight">
          <a class="button primary" href={href.exhibit(exhibit.id)}>
            See the results<span class="unseen">: {exhibit.title}</span>
          </a>
          <span class="hint">{costOf(exhibit)}</span>
        </div>
        <div class="stack tight">
          <p class="notice warn">{exhibit.warning}</p>
          <Caveats {exhibit} />
        </div>
      </section>
    {/each}
  </div>
{/if}

<style>
  .exhibits {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr));
    gap: 1rem;
  }
  section {
    display: grid;
    grid-row: span 3;
    grid-template-rows: subgrid;
  }
  .open {
    align-items: start;
  }
  .button {
    position: relative;
  }
</style>
