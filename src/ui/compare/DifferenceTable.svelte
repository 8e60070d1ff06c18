<script lang="ts">
  import type { Paired } from '../../core/paired.ts';
  import { describeP, describeRange, percent, points } from '../../report/describe.ts';
  import Range from '../parts/Range.svelte';
  import Wide from '../parts/Wide.svelte';

  interface Props {
    /** The headings of the rows' names, and of the two sides. */
    headings: [string, string, string];
    rows: (Paired & { name: string })[];
  }

  const { headings, rows }: Props = $props();
</script>

<Wide label="Table of differences">
  <table class="compact">
    <thead>
      <tr>
        <th>{headings[0]}</th>
        <th class="number">n</th>
        {#each headings.slice(1) as name, side (side)}
          <th class="number wide-only"><div class="entrant">{name}</div></th>
        {/each}
        <th class="number">Difference</th>
        <th class="range wide-only">−100 to +100 points</th>
        <th class="number">Verdict</th>
      </tr>
    </thead>
    <tbody>
      {#each rows as { name, tasks, means, difference, interval, more, test, p }, index (index)}
        <tr>
          <th scope="row"><div class="entrant">{name}</div></th>
          <td class="number">{tasks}</td>
          {#each means as score, side (side)}<td class="number wide-only">{percent(score)}</td>{/each}
          <td class="number">
            <strong>{points(difference)}</strong>
            {#if interval}<span class="hint">({describeRange(interval)})</span>{/if}
          </td>
          <td class="wide-only">
            <Range
              label="{points(difference)} points"
              value={difference}
              {interval}
              tick={0}
              scale={[-1, 1]}
              muted={Boolean(more)}
            />
          </td>
          <td class="number" title="{test} test, {describeP(p)}">
            {more ? 'too close to call' : difference > 0 ? 'better' : 'worse'}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</Wide>

<style>
  thead .entrant {
    margin-left: auto;
  }
  td .hint {
    white-space: nowrap;
  }
  .range {
    width: 22%;
  }
</style>
