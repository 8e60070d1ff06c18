<script lang="ts">
  import { placeOf } from '../../store/run.ts';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';

  /** An experiment's runs, with how far each has got. For the failures played again, it also counts the passes. */
  const { all, nameOf }: { all: ShownRun[]; nameOf(shown: ShownRun): string } = $props();

  const isRetry = $derived(all.some(({ run }) => run?.config.retry));

  function standing({ run, state, open }: ShownRun): string {
    if (state?.active) return 'playing';
    if (open === 0) return 'finished';
    if (state?.phase === 'capped') return 'at its token cap, which its page can raise';
    return run && placeOf(run)?.problem ? 'broke off' : 'not finished';
  }
</script>

<div class="card flush">
  <table class="compact" aria-label="Runs">
    <thead>
      <tr>
        <th>Run</th>
        <th class="number">{isRetry ? 'Played again' : 'Episodes'}</th>
        {#if isRetry}<th class="number">Passed this time</th>{/if}
        <th>State</th>
      </tr>
    </thead>
    <tbody>
      {#each all as shown (shown.id)}
        <tr>
          <th scope="row"><a href={href.run(shown.id)}>{nameOf(shown)}</a></th>
          <td class="number">{shown.planned - shown.open} of {shown.planned}</td>
          {#if isRetry}<td class="number">{shown.results.filter(({ score }) => score === 1).length}</td>{/if}
          <td class="hint">{standing(shown)}</td>
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  a {
    display: inline-block;
    padding-block: 0.1rem;
    overflow-wrap: anywhere;
  }
  td.number {
    white-space: nowrap;
  }
</style>
