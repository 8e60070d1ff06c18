<script lang="ts">
  import { boardsOf } from '../../report/boards.ts';
  import { poolable } from '../../report/versions.ts';
  import { listRuns } from '../../store/runs.ts';
  import Problem from '../parts/Problem.svelte';
  import PaperContext from '../report/PaperContext.svelte';
  import { href } from '../routes.ts';
  import { partsOnceLoaded, ShownRun } from '../shown-run.svelte.ts';
  import Results from '../table/Results.svelte';

  let all = $state.raw<ShownRun[]>();
  let error = $state.raw<unknown>();
  let chosen = $state<string>();
  let withGallery = $state(true);

  listRuns().then(
    (runs) =>
      (all = runs.filter(({ config }) => !config.fork && !config.retry).map(({ id }) => new ShownRun(id))),
    (thrown: unknown) => (error = thrown),
  );

  const parts = $derived(partsOnceLoaded(all ?? []));
  const own = $derived(parts.filter(({ run }) => !run.origin?.gallery));
  const boards = $derived(boardsOf(poolable(withGallery ? parts : own)));
  const board = $derived(boards.find(({ name }) => name === chosen) ?? boards[0]);
</script>

<svelte:head><title>Leaderboard · Benchtop</title></svelte:head>

<div class="row spread">
  <div>
    <h1>Leaderboard</h1>
    <p class="hint">
      The runs in this browser. Those of one agent, with one set-up and from one source, count together. Forks
      never count. The <a href={href.gallery}>gallery</a> has real models' runs to set beside yours.
    </p>
  </div>
  {#if board}
    <label class="row">
      Ranked by
      <select bind:value={() => board.name, (name) => (chosen = name)}>
        {#each boards as { name } (name)}<option>{name}</option>{/each}
      </select>
    </label>
  {/if}
</div>
<Problem {error} />
{#if own.length > 0 && own.length < parts.length}
  <label class="choice"><input type="checkbox" bind:checked={withGallery} />Include the gallery's runs</label>
{/if}

{#if board}
  {#key board.name}
    <Results spec={board.spec} groups={board.groups()} active={all?.some(({ state }) => state?.active)}>
      {#snippet children({ overall, rows: [leader] })}
        {#if leader?.rank}
          <PaperContext
            pack={overall ? 'overall' : board.name}
            estimate={leader.estimate}
            name={leader.name}
          />
        {/if}
      {/snippet}
    </Results>
  {/key}
{:else if all?.length === 0 || parts.length > 0}
  <p class="card">
    No run has a score yet. <a href={href.gallery}>See real models' results in the gallery</a>, or
    <a href={href.quick}>check a model</a>.
  </p>
{/if}

<style>
  label select {
    width: auto;
    max-width: 100%;
  }
</style>
