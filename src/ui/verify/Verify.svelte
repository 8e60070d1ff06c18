<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../lib/words.ts';
  import { agentNames } from '../../report/agent-name.ts';
  import { addUp, describeCounts, WHAT_IT_PROVES } from '../../report/verification.ts';
  import type { Run } from '../../store/run.ts';
  import { activeRuns } from '../active-runs.svelte.ts';
  import { amendedRuns } from '../amend-run.ts';
  import Problem from '../parts/Problem.svelte';
  import Findings from './Findings.svelte';
  import { verifier as ofStored, type Verifier } from './verifier.svelte.ts';

  /** Verifies runs by replay, and shows what that found. Runs that are not stored need a `verifier` of their own. */
  const { runs: given, verifier = ofStored }: { runs: Run[]; verifier?: Verifier } = $props();

  const isStored = $derived(verifier === ofStored);
  const runs = $derived(given.map((run) => (isStored && amendedRuns.get(run.id)) || run));
  const names = $derived(agentNames(runs));
  const found = $derived(runs.flatMap(({ verification }) => verification ?? []));
  const total = $derived(addUp(found));
  const waiting = $derived(verifier.queue.filter(({ id }) => runs.some((run) => run.id === id)));
  const progress = $derived(waiting[0] === verifier.queue[0] ? verifier.progress : undefined);
  const isPlaying = $derived(isStored && runs.some(({ id }) => activeRuns.get(id)?.state.active));

  $effect(() => {
    const due = isStored ? runs : [];
    untrack(() => verifier.offer(due));
  });
</script>

<section class="card stack tight" aria-label="Verification">
  <div class="row spread">
    <p role="status">
      {#if waiting.length > 0}
        Playing the stored replies again{progress ? `: ${progress.done} of ${progress.of}` : '…'}
        {#if waiting.length > 1}<span class="hint">{count(waiting.length - 1, 'more run')} to go</span>{/if}
      {:else if found.length === 0}
        These scores have not been checked by replay.
      {:else}
        <strong>{describeCounts(total)}</strong>
        {#if found.length < runs.length}Not checked yet: {count(runs.length - found.length, 'run')}.{/if}
      {/if}
    </p>
    {#if waiting.length > 0}
      <button aria-label="Stop verifying" onclick={() => verifier.stop(runs)}>Stop</button>
    {:else}
      {const open = $derived(runs.filter(({ verification }) => !verification))}
      <button disabled={isPlaying} onclick={() => verifier.verify(open.length > 0 ? open : runs)}>
        {open.length > 0 ? 'Verify by replay' : 'Verify again'}
      </button>
    {/if}
  </div>
  {#if progress}<progress aria-label="Verifying" value={progress.done} max={progress.of}></progress>{/if}
  <Problem error={verifier.error} />
  {#each runs as { id, verification }, index (index)}
    {#if verification}
      <Findings
        {verification}
        name={runs.length > 1 ? names[index] : undefined}
        id={isStored ? id : undefined}
      />
    {/if}
  {/each}
  <p class="hint">{WHAT_IT_PROVES} No model is asked.</p>
</section>
