<script lang="ts">
  import type { Costs, Table } from '../../report/table.ts';
  import { costCharts } from '../../report/table/chart.ts';
  import { COSTS } from '../../report/table/text.ts';

  const { table }: { table: Table } = $props();

  let chosen = $state<keyof Costs>();

  const charts = $derived(costCharts(table));
  const chart = $derived(charts.find(({ kind }) => kind === chosen) ?? charts[0]);
</script>

{#if chart}
  <div class="stack tight">
    <div class="row spread">
      <h3>{chart.title} <span class="hint">up and to the left is better</span></h3>
      <div class="row tight">
        {#each charts.length > 1 ? charts : [] as { kind } (kind)}
          <button class="tab" aria-pressed={kind === chart.kind} onclick={() => (chosen = kind)}>
            {COSTS[kind].title}
          </button>
        {/each}
      </div>
    </div>
    <div class="sides">
      <div class="plot">
        <svg role="img" aria-label={chart.title}>
          {#each chart.up as { at, text } (at)}
            <line class="grid" x2="100%" y1={at} y2={at} />
            <text y={at} x="-8" dy="4" text-anchor="end">{text}</text>
          {/each}
          {#each chart.across as { at, text } (at)}
            <text x={at} y="100%" dy="26" text-anchor="middle">{text}</text>
          {/each}
          {#each chart.points as { x, low, high }, index (index)}
            <line class="band" x1={x} x2={x} y1={low} y2={high} />
          {/each}
          {#each chart.points.toReversed() as { label, x, y, words }, index (index)}
            <circle cx={x} cy={y} r="10"><title>{words}</title></circle>
            <text class="label" {x} {y} dy="4" text-anchor="middle">{label}</text>
          {/each}
        </svg>
      </div>
      <ul class="hint">
        {#each chart.points as { label, words }, index (index)}<li>
            <strong>{label}</strong>
            {words}
          </li>{/each}
      </ul>
    </div>
  </div>
{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
    align-items: center;
    gap: 0.5rem 2rem;
  }
  .plot {
    height: 14rem;
    padding: 0.8rem 1.5rem 2rem 2.8rem;
  }
  svg {
    width: 100%;
    height: 100%;
    overflow: visible;
    font-size: 0.75rem;
    fill: var(--muted);
  }
  .grid {
    stroke: var(--line);
  }
  .band {
    stroke: var(--accent);
    stroke-opacity: 0.35;
    stroke-width: 3;
  }
  circle {
    fill: var(--accent);
    stroke: var(--surface);
  }
  .label {
    fill: var(--on-accent);
    font-weight: 700;
    pointer-events: none;
  }
  ul {
    padding: 0;
    list-style: none;
  }
</style>
