<script lang="ts">
  import { groupBy } from '../../core/group-by.ts';
  import { shorten } from '../../lib/words.ts';
  import { titleOf } from '../../run/experiment/runs.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import { listRuns } from '../../store/runs.ts';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import { formatTime } from '../times.ts';

  /** Links to the stored quick checks, or to the other experiments. */
  const { quick }: { quick: boolean } = $props();

  const FIRST = 5;
  let shown = $state(FIRST);

  async function list(): Promise<{ id: string; label: string; created: string }[]> {
    const runs = (await listRuns()).filter((run) => placeOf(run) && Boolean(placeOf(run)?.quick) === quick);
    return [...groupBy(runs, (run) => placeOf(run)?.id ?? '')].map(([id, own]) => {
      const first = own.at(-1) as Run;
      const names = own.map((run) => (!quick && placeOf(run)?.model) || run.config.model.spec);
      const models = shorten([...new Set(names)].sort().join(', '), 120);
      return { id, label: quick ? models : `${titleOf(first)}: ${models}`, created: first.created };
    });
  }
</script>

{#await list() then all}
  {#if all.length > 0}
    <section class="narrow stack tight">
      <h2>Earlier {quick ? 'checks' : 'experiments'}</h2>
      {#each all.slice(0, shown) as { id, label, created } (id)}
        <p>
          <a href={quick ? href.check(id) : href.experiment(id)}>{label}</a>
          <span class="hint">{formatTime(created)}</span>
        </p>
      {/each}
      {#if all.length > shown}
        <div>
          <button class="quiet" onclick={() => (shown = all.length)}>{all.length - shown} more</button>
        </div>
      {/if}
    </section>
  {/if}
{:catch error}
  <Problem {error} />
{/await}
