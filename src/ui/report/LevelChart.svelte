<script lang="ts">
  import type { Result } from '../../core/episode.ts';
  import { describeInterval, percent } from '../../report/describe.ts';
  import { passRatesByLevel } from '../../report/rates.ts';

  /** A column for each level from 1 to 6, as high as its pass rate, with a line for the 95% interval. */
  const { results }: { results: Result[] } = $props();

  const LEVELS = [1, 2, 3, 4, 5, 6];
  const rates = $derived(passRatesByLevel(results));
</script>

{#if rates.length > 0}
  <section class="card stack tight" aria-label="Pass rate by level">
    <h2>Pass rate by level</h2>
    <ol>
      {#each LEVELS as level (level)}
        {const rate = $derived(rates.find((known) => known.level === level))}
        <li title={rate && describeInterval(rate)}>
          <div class="well" aria-hidden="true">
            {#if rate}
              {const [low, high] = $derived(rate.interval ?? [0, 0])}
              <span class="column" style:height={percent(rate.score)}></span>
              <span class="interval" style:bottom={percent(low)} style:height={percent(high - low)}></span>
            {/if}
          </div>
          <span>Level {level}</span>
          {#if rate}
            <strong>{percent(rate.score)}</strong> <span class="hint">n = {rate.scored}</span>
          {:else}<span class="hint">not played</span>{/if}
        </li>
      {/each}
    </ol>
    <p class="hint">The share of episodes with the full score. Levels 4 to 6 are in the hard packs.</p>
  </section>
{/if}

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 7rem));
    gap: 0.4rem;
    margin: 0;
    padding: 0;
    list-style: none;
    font-size: 0.8rem;
    text-align: center;
  }
  li {
    display: flex;
    flex-direction: column;
  }
  .well {
    position: relative;
    height: 5rem;
    border-bottom: 1px solid var(--field-line);
    background: color-mix(in srgb, var(--line) 35%, transparent);
  }
  .well > span {
    position: absolute;
  }
  .column {
    inset: auto 0 0;
    background: var(--accent);
  }
  .interval {
    left: calc(50% - 1px);
    width: 2px;
    background: var(--text);
  }
</style>
