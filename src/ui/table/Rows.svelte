<script lang="ts">
  import type { Row, Table } from '../../report/table.ts';
  import { scaleOf } from '../../report/table/chart.ts';
  import { figuresOf, intervalText, scoreText, tasksText } from '../../report/table/text.ts';
  import Marks from '../parts/Marks.svelte';
  import Range from '../parts/Range.svelte';
  import Wide from '../parts/Wide.svelte';
  import { href } from '../routes.ts';
  import { marksIn } from '../verify/checking.ts';

  const { table, linked }: { table: Table; linked: boolean } = $props();

  const PAGE = 25;
  let room = $state(PAGE);

  const figures = $derived(figuresOf(table));
  const top = $derived(scaleOf(table));

  const addressOf = ({ runs }: Row): string => href.opened(runs.map(({ id }) => id));

  const shade = (share?: number): string | undefined =>
    share ? `color-mix(in srgb, var(--accent) ${Math.min(share, 1) * 28}%, transparent)` : undefined;
</script>

<Wide label="Table of results">
  <table class="compact">
    <thead>
      <tr>
        <th class="number"><span aria-hidden="true">#</span><span class="unseen">Rank</span></th>
        <th>Entrant</th>
        <th class="number">Score<span class="hint unit">{table.metric}</span></th>
        <th class="range wide-only">95% interval</th>
        {#each figures as { title, hint }, index (index)}
          <th class="number">
            {title}{#if hint}<span class="hint unit">{hint}</span>{/if}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows.slice(0, room) as row (row.name)}
        {const { score, interval } = $derived(row.estimate)}
        <tr>
          <td class="number hint">{row.rank}</td>
          <th scope="row">
            <div class="entrant">
              {#if linked}<a href={addressOf(row)}>{row.name}</a>{:else}<strong>{row.name}</strong>{/if}
              <Marks marks={marksIn(row, table)} />
              <p class="hint">{[tasksText(row), ...row.facts].join(' · ')}</p>
            </div>
          </th>
          <td class="number score">
            <strong>{scoreText(score, table)}</strong>
            <span class="hint unit">{intervalText(row, table)}</span>
          </td>
          <td class="wide-only">
            <Range
              label={intervalText(row, table) || 'none'}
              value={score}
              {interval}
              scale={[0, top]}
              muted={!row.rank}
            />
          </td>
          {#each figures as { text, share }, index (index)}
            <td class="number figure-cell" style:background={shade(share?.(row))}>{text(row)}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</Wide>
{#if table.rows.length > room}
  <div><button onclick={() => (room += 4 * PAGE)}>Show more ({table.rows.length - room} left)</button></div>
{/if}

<style>
  table.compact thead th {
    vertical-align: bottom;
  }
  .entrant {
    min-width: min(13rem, 48cqw);
  }
  a {
    font-weight: 600;
  }
  .unit {
    display: block;
    font-size: 0.75rem;
  }
  .score,
  .figure-cell {
    white-space: nowrap;
  }
  .range {
    width: 20%;
    min-width: 7rem;
  }
</style>
