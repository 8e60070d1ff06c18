<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { hasFailed, type Result } from '../../core/episode.ts';
  import { onlyScored } from '../../core/metrics.ts';
  import { count } from '../../lib/words.ts';
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import { failureOf, LEADING, rankCauses, type Failure } from '../../report/causes.ts';
  import Problem from '../parts/Problem.svelte';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import CauseCard, { type StoredFailure } from './CauseCard.svelte';
  import EndingsTable from './EndingsTable.svelte';
  import { scanLogs } from '../../store/runs.ts';

  /** The causes of the failures in one agent's runs, from the one that costs most. */
  const { runs, title = 'Why it failed' }: { runs: ShownRun[]; title?: string } = $props();

  const REDRAW_MS = 400;

  /** A finished episode never changes, so its log is read once. */
  const known = new WeakMap<Result, Failure | undefined>();
  const scored = $derived(onlyScored(runs.flatMap(({ settled }) => settled)));
  const failed = $derived(
    runs.flatMap(({ id, run, settled }) =>
      run ? { id, config: run.config, results: settled.filter(hasFailed) } : [],
    ),
  );
  const all = $derived(failed.flatMap(({ results }) => results));

  let found = $state.raw<StoredFailure[]>([]);
  let unread = $state<number>();
  let error = $state.raw<unknown>();

  const causes = $derived(rankCauses(found, scored.length));
  const growing = $derived(unread !== 0 || runs.some(({ state }) => state?.active));
  const lesser = $derived(causes.slice(LEADING));

  async function scan(lists: typeof failed, signal: AbortSignal): Promise<void> {
    let drawn = performance.now();
    function draw(): void {
      found = lists.flatMap(({ id, results }) =>
        results.flatMap((result) => {
          const diagnosis = known.get(result);
          return diagnosis ? { ...diagnosis, id, result } : [];
        }),
      );
      unread = lists.flatMap(({ results }) => results).filter((result) => !known.has(result)).length;
      drawn = performance.now();
    }
    for (const { id, config, results } of lists) {
      const fresh = results.filter((result) => !known.has(result));
      for await (const [result, diagnosis] of scanLogs(
        id,
        fresh,
        (episode) => failureOf(episode, config),
        signal,
      )) {
        known.set(result, diagnosis);
        if (performance.now() - drawn > REDRAW_MS && !signal.aborted) draw();
      }
    }
    if (!signal.aborted) draw();
  }

  $effect(() => {
    scan(failed, getAbortSignal()).catch((thrown: unknown) => (error = thrown));
  });
</script>

{#if all.length > 0}
  <section class="card stack" aria-label={title} aria-busy={unread !== 0}>
    <h2>{title} <span class="hint">{count(all.length, 'episode')} did not pass</span></h2>
    <Problem {error} />
    {#if unread}<p class="hint" role="status">Reading {count(unread, 'more log')}…</p>{/if}
    {#each causes.slice(0, LEADING) as each (each.cause)}<CauseCard count={each} {runs} {growing} />{/each}
    {#if lesser.length > 0}
      <details>
        <summary>
          Other causes
          <span class="hint">
            {lesser.map(({ cause, failures }) => `${CAUSE_TITLES[cause]} (${failures.length})`).join(' · ')}
          </span>
        </summary>
        <div class="stack">
          {#each lesser as each (each.cause)}<CauseCard count={each} {runs} {growing} />{/each}
        </div>
      </details>
    {/if}
    <EndingsTable results={scored} />
  </section>
{/if}
