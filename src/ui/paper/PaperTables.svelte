<script lang="ts">
  import { isPaperSet } from '../../packs/paper.ts';
  import { paperTable, type PaperRun } from '../../report/paper-table.ts';
  import { describeLacks, overallLacks } from '../../report/standing.ts';
  import Wide from '../parts/Wide.svelte';
  import EndingsTable from '../report/EndingsTable.svelte';

  /** The overall score or what it lacks, and the paper's Tables 3 and 4 with these results in them. */
  const { runs, results, reports }: PaperRun = $props();

  const {
    grid: [head = [], ...rows],
    own,
    notes,
    overall,
  } = $derived(paperTable({ runs, results, reports }));
</script>

<section class="card stack" aria-label="Overall score">
  <div class="stack tight">
    <h2>AgentBench overall score</h2>
    {#if overall?.score != null}
      <p>
        <strong class="figure">{overall.score.toFixed(2)}</strong>
        <span class="hint">
          {#if overall.interval}95% interval {overall.interval
              .map((end) => end.toFixed(2))
              .join(' to ')},{/if}
          n = {overall.scored}. The paper's average model has 1. Each pack below says how it differs from the
          paper's set-up.
        </span>
      </p>
    {:else}
      <p class="notice">{describeLacks(overallLacks(results, reports))}</p>
    {/if}
  </div>
  <div class="stack tight">
    <h3>Scores, beside the paper's models</h3>
    <Wide label="Table of scores">
      <table class="compact">
        <thead>
          <tr>
            {#each head as title, column (title)}<th class={{ number: column > 0 }}>{title}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each rows as [model, ...cells], index (index)}
            <tr aria-current={index + 1 === own || undefined}>
              <th scope="row" class="entrant">{model}</th>
              {#each cells as cell, column (column)}<td class="number">{cell}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Wide>
    {#each notes as note (note)}<p class="hint">{note}</p>{/each}
  </div>
  <EndingsTable results={results.filter(({ pack }) => isPaperSet(pack))} />
</section>

<style>
  th,
  td {
    padding-block: 0.1rem;
  }
  tr:not([aria-current]) > th[scope] {
    white-space: nowrap;
  }
  tr[aria-current] > * {
    background: var(--accent-soft);
    color: var(--text);
    font-weight: 700;
  }
</style>
