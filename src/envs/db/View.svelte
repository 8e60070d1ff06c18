<script lang="ts">
  import Request from '../kit/Request.svelte';
  import type { ViewProps } from '../kit/view.ts';
  import { count } from '../../lib/words.ts';
  import RowGrid from './ui/RowGrid.svelte';
  import type { DbScene } from './scene.ts';
  import { isUnchanged, pairRows, project } from './grader/table-diff.ts';

  const { scene, initial, steps, request }: ViewProps<DbScene> = $props();

  const tables = $derived(
    scene.tables.map((table) => {
      const original = initial.tables.find(({ name }) => name === table.name);
      const rows = pairRows(original ? project(original, table.columns) : [], table.rows);
      return { ...table, pairs: rows, changes: rows.filter((pair) => !isUnchanged(pair)).length };
    }),
  );

  /** The table to show: the first one named in the agent's latest statement that names a table. */
  const followed = $derived.by(() => {
    for (const { action } of steps.toReversed()) {
      const written = JSON.stringify(action.calls);
      const named = tables.filter(({ name }) => written.includes(name));
      if (named.length > 0)
        return named.sort((a, b) => written.indexOf(a.name) - written.indexOf(b.name))[0]?.name;
    }
    return undefined;
  });

  // A click chooses another table, until the agent names a different one.
  let chosen = $derived(followed);
  const table = $derived(tables.find(({ name }) => name === chosen) ?? tables[0]);

  function shownOf({ total, rows }: DbScene['tables'][number]): string {
    if (total === rows.length) return '';
    return scene.hiddenUntil ? `, hidden until ${scene.hiddenUntil}` : `, of which ${rows.length} are shown`;
  }
</script>

<Request {request} />
{#each scene.differences ?? [] as { table, columns, rows, total } (table)}
  <div class="difference stack tight">
    <h3>{count(total, 'row')} of {table} {total === 1 ? 'is' : 'are'} not as wanted</h3>
    <RowGrid label="Differences in {table}" {columns} pairs={rows} against="wanted" />
  </div>
{/each}

{#if table}
  <div class="row tight" role="group" aria-label="Tables">
    {#each tables as { name, changes } (name)}
      <button class="tab" aria-pressed={name === table.name} onclick={() => (chosen = name)}>
        {name}
        {#if changes > 0}<span class="badge warn">{changes} changed</span>{/if}
      </button>
    {/each}
  </div>
  <RowGrid
    label={table.name}
    columns={table.columns.map(({ name }) => name)}
    pairs={table.pairs}
    against="earlier"
  />
  <p class="hint">
    {count(table.total, 'row')}{shownOf(table)}. A model sees only what its statements return.
  </p>
{:else}
  <p class="hint">The database has no tables.</p>
{/if}

<style>
  .difference {
    flex: none;
    max-height: 15rem;
  }
</style>
