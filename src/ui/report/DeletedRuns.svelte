<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { nameOf } from '../../report/agent-name.ts';
  import { DAYS_KEPT, removeForGood, setDeleted } from '../../store/deleted-runs.ts';
  import { forksOf } from '../../store/forks.ts';
  import type { Run } from '../../store/run.ts';
  import Dialog from '../share/Dialog.svelte';
  import { formatTime } from '../times.ts';

  /** `change` does some work on the stored runs, and then lists them again. */
  const { runs, change }: { runs: Run[]; change(work: () => Promise<unknown>): unknown } = $props();

  let doomed = $state.raw<{ run: Run; forks: number }>();

  async function ask(run: Run): Promise<void> {
    doomed = { run, forks: (await forksOf(run.id)).length };
  }

  function remove(): void {
    const id = doomed?.run.id;
    doomed = undefined;
    if (id) change(() => removeForGood(id));
  }
</script>

<details>
  <summary>Recently deleted <span class="hint">kept for {DAYS_KEPT} days</span></summary>
  <div class="stack tight">
    {#each runs as run (run.id)}
      <div class="row" role="group" aria-label={nameOf(run)}>
        <p>{nameOf(run)} <span class="hint">{formatTime(run.created)}</span></p>
        <button class="quiet" onclick={() => change(() => setDeleted(run.id, false))}>Restore</button>
        <button class="quiet" onclick={() => change(() => ask(run))}>Remove for good</button>
      </div>
    {/each}
  </div>
</details>

{#if doomed}
  <Dialog title="Remove it for good?" onclose={() => (doomed = undefined)}>
    <p>
      This removes the run of {nameOf(doomed.run)}{doomed.forks > 0
        ? ` and its ${count(doomed.forks, 'fork')}`
        : ''}. It cannot be undone.
    </p>
    <div class="row">
      <button class="primary" onclick={remove}>Remove it</button>
      <button onclick={() => (doomed = undefined)}>Cancel</button>
    </div>
  </Dialog>
{/if}
