<script lang="ts">
  import { groupBy } from '../../core/group-by.ts';
  import { progressOf } from '../../core/metrics.ts';
  import { comparePaired, type Paired } from '../../core/paired.ts';
  import { scoresByTask, type Played } from '../../run/compare.ts';
  import {
    describeP,
    describePaired,
    describeRange,
    describeShortage,
    percent,
    points,
  } from '../../run/describe.ts';
  import { byArea } from '../../run/standing.ts';
  import Chart, { type Draw } from '../parts/Chart.svelte';
  import type { Side } from './sides.ts';

  /** One side against another, on the tasks that both played: all together, by area and by pack. */
  const { first, second }: { first: Side; second: Side } = $props();

  function compare(keeps: (played: Played) => boolean, measure?: typeof progressOf): Paired | undefined {
    const [a, b] = [first, second].map(({ played }) => scoresByTask(played.filter(keeps), measure));
    return a && b && comparePaired(a, b);
  }

  const pooled = $derived(compare(() => true));
  const parts = $derived(
    [
      byArea(first.played, ({ result }) => result.env),
      [...groupBy(first.played, ({ result }) => result.pack)],
    ]
      .filter(({ length }) => length > 1)
      .flat(),
  );
  const rows = $derived(
    [
      { name: 'All tasks', paired: pooled },
      {
        name: 'All tasks, by progress',
        paired: first.played.some(({ result }) => result.metrics?.progress)
          ? compare(() => true, progressOf)
          : undefined,
      },
      ...parts.map(([name, members]) => {
        const kinds = new Set(members.map(({ result }) => `${result.pack} ${result.env}`));
        return { name, paired: compare(({ result }) => kinds.has(`${result.pack} ${result.env}`)) };
      }),
    ].flatMap(({ name, paired }) => (paired ? [{ name, ...paired }] : [])),
  );

  const drawing =
    ({ difference, interval, more }: Paired): Draw =>
    ({ dot, ruleX, ruleY }) => {
      const colour = more ? 'var(--muted)' : 'var(--accent)';
      return {
        margin: 0,
        x: { domain: [-1, 1], axis: null, inset: 5 },
        y: { axis: null },
        marks: [
          ruleX([0], { stroke: 'var(--field-line)' }),
          ruleY(interval ? [0] : [], {
            x1: interval?.[0],
            x2: interval?.[1],
            stroke: colour,
            strokeOpacity: 0.35,
            strokeWidth: 9,
          }),
          dot([0], { x: difference, y: 0, fill: colour, r: 4.5 }),
        ],
      };
    };
</script>

<section class="card stack tight" aria-label="{first.name} against {second.name}">
  {#if !pooled}
    <h2>{first.name} and {second.name} have no task in common</h2>
    <p>Only runs on the same tasks can be compared. A built-in pack has other tasks under another seed.</p>
  {:else}
    <h2>
      {#if pooled.more}
        These tasks cannot tell {first.name} from {second.name}
      {:else}
        {(pooled.better === 0 ? first : second).name} does better than {(pooled.better === 0 ? second : first)
          .name}
      {/if}
    </h2>
    <p>
      {first.name} against {second.name}: {describePaired(pooled)}
      {pooled.more ? describeShortage(pooled.more) : ''}
    </p>
    <table>
      <thead>
        <tr>
          <th>Shared tasks</th>
          <th class="number">n</th>
          <th class="number wide-only">{first.name}</th>
          <th class="number wide-only">{second.name}</th>
          <th class="number">Difference</th>
          <th class="range wide-only">−100 to +100 points</th>
          <th class="number">Test</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, index (index)}
          <tr>
            <th scope="row">{row.name}</th>
            <td class="number">{row.tasks}</td>
            {#each row.means as score, side (side)}<td class="number wide-only">{percent(score)}</td>{/each}
            <td class="number">
              <strong>{points(row.difference)}</strong>
              {#if row.interval}<span class="hint">({describeRange(row.interval)})</span>{/if}
            </td>
            <td class="wide-only">
              <Chart label="{points(row.difference)} points" height={22} draw={drawing(row)} />
            </td>
            <td class="number">{describeP(row.p)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if rows.length > 2}<p class="hint">
        Of many rows, one may show a small p by chance. The first row decides.
      </p>{/if}
  {/if}
</section>

<style>
  th,
  td {
    padding: 0.3rem 0.5rem;
    vertical-align: middle;
  }
  th {
    overflow-wrap: anywhere;
  }
  tbody th {
    font-weight: 400;
  }
  .range {
    width: 22%;
  }
</style>
