<script lang="ts">
  import { exhibitsOf } from '../../packs/gallery.ts';
  import { nameOf, waysOf } from '../../report/agent-name.ts';
  import { isLoneEpisode } from '../../report/identity.ts';
  import { marksOf } from '../../report/marks.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import { amendedRuns } from '../amend-run.ts';
  import Marks from '../parts/Marks.svelte';
  import { href } from '../routes.ts';
  import { whileChecked } from '../verify/checking.ts';
  import { ShownRun } from '../shown-run.svelte.ts';
  import { formatTime } from '../times.ts';
  import Rename from './Rename.svelte';
  import RunScores from './RunScores.svelte';

  interface Props {
    listed: Run;
    selected: boolean;
    onselect(chosen: boolean): void;
    ondelete(): void;
  }

  const { listed, selected, onselect, ondelete }: Props = $props();

  let shown = $state.raw<ShownRun>();

  const run = $derived(shown?.run ?? amendedRuns.get(listed.id) ?? listed);
  const name = $derived(nameOf(run));
  const place = $derived(placeOf(run));

  /** A run's results are read only once its row comes near the screen. */
  function loadWhenNear(row: HTMLElement): () => void {
    const watcher = new IntersectionObserver(
      (entries) =>
        entries.some(({ isIntersecting }) => isIntersecting) && (shown ??= new ShownRun(listed.id)),
      { rootMargin: '300px' },
    );
    watcher.observe(row);
    return () => watcher.disconnect();
  }
</script>

<li {@attach loadWhenNear}>
  <input type="checkbox" aria-label="Compare the run of {name}" bind:checked={() => selected, onselect} />
  <div class="columns">
    <div>
      <a class="name" href={href.run(run.id)}>{name}</a>
      {#if shown?.state?.active}
        <span class="badge accent">running, {shown.planned - shown.open} of {shown.planned}</span>
      {:else if shown && shown.open > 0 && !isLoneEpisode(run)}
        <span class="badge warn">{shown.planned - shown.open} of {shown.planned} done</span>
      {/if}
      {#if run.config.shard}<span class="badge">
          shard {run.config.shard.index} of {run.config.shard.of}
        </span>{/if}
      <Marks marks={whileChecked(marksOf(run), [run])} />
      <p class="hint">
        {[formatTime(run.created), ...waysOf(run)].join(' · ')}
        {#if place}· <a href={href.experiment(place.id)}>its experiment</a>{/if}
      </p>
      {#each exhibitsOf([run]) as { id, warning } (id)}<p class="hint">{warning}</p>{/each}
    </div>
    {#if shown}<RunScores {shown} isEpisode={isLoneEpisode(run)} />{/if}
  </div>
  <div class="actions">
    <Rename {run} quiet />
    <button
      class="quiet"
      disabled={shown?.state?.active}
      aria-label="Delete the run of {name}"
      onclick={ondelete}
    >
      Delete
    </button>
  </div>
</li>

<style>
  li {
    display: flex;
    align-items: start;
    gap: 0.7rem;
    padding: 0.7rem 0.5rem 0.7rem 0.9rem;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  input {
    margin: 0.35rem 0.2rem 0 0;
  }
  .actions {
    display: flex;
    flex-direction: column;
  }
  .name {
    font-weight: 600;
  }
  .columns {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 14rem), 1fr));
    gap: 0.3rem 1.5rem;
    min-width: 0;
  }
</style>
