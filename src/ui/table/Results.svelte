<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Work } from '../../lib/slices.ts';
  import { originOf } from '../../report/identity.ts';
  import { tabulate, type Table, type TableSpec } from '../../report/table.ts';
  import type { Part } from '../../report/versions.ts';
  import AboutExhibits from '../gallery/AboutExhibits.svelte';
  import Problem from '../parts/Problem.svelte';
  import { Sliced } from '../sliced.svelte.ts';
  import { legendIn } from '../verify/checking.ts';
  import Verify from '../verify/Verify.svelte';
  import CostChart from './CostChart.svelte';
  import Rows from './Rows.svelte';
  import ShareTable from './ShareTable.svelte';
  import TableVerdict from './TableVerdict.svelte';

  /** The one table of results, with its verdict, its chart, and the ways to share and verify it. */
  interface Props {
    spec: TableSpec;
    /** The runs of each row. */
    groups: Part[][];
    /** Whether more results are on their way. */
    active?: boolean;
    /** False if the runs are not in this browser's storage. Nothing then links to them, shares or verifies them. */
    stored?: boolean;
    /** Stands right under the table. */
    lead?: Snippet;
    /** Follows the table, once that is drawn. */
    children?: Snippet<[Table]>;
  }

  const { spec, groups, active = false, stored = true, lead, children }: Props = $props();

  /** A table that was drawn up during play stays marked as such until the final one replaces it. */
  function* draw(work: Work<Table>, soFar: boolean): Work<{ table: Table; soFar: boolean }> {
    return { table: yield* work, soFar };
  }

  const drawn = new Sliced(() => draw(tabulate(spec, groups), active));
  const foreign = $derived([...new Set(groups.flat().map(({ run }) => run))].filter(originOf));
</script>

<Problem error={drawn.error} />
{#if drawn.value}
  {const { table, soFar } = $derived(drawn.value)}
  {const legend = $derived(legendIn(table))}
  <section class="card stack" aria-label="Results">
    <div class="top">
      <TableVerdict {table} {soFar} />
      {#if table.columns.length > 0 && stored}<ShareTable {table} {spec} {groups} />{/if}
    </div>
    <Rows {table} linked={stored} />
    {#each table.notes as note (note)}<p class="notice warn">{note}</p>{/each}
    <AboutExhibits runs={foreign} warns={false} />
    {#if legend.length > 0}<p class="hint">{legend.join(' ')}</p>{/if}
    <CostChart {table} />
  </section>
  {@render lead?.()}
  {#if stored && foreign.length > 0}<Verify runs={foreign} />{/if}
  {@render children?.(table)}
{/if}

<style>
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: space-between;
    gap: 0.6rem 1.5rem;
  }
</style>
