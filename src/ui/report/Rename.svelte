<script lang="ts">
  import { nameOf } from '../../report/agent-name.ts';
  import type { Run } from '../../store/run.ts';
  import { activeRuns } from '../active-runs.svelte.ts';
  import { amendRun } from '../amend-run.ts';
  import Problem from '../parts/Problem.svelte';
  import Dialog from '../share/Dialog.svelte';

  const { run, quiet = false }: { run: Run; quiet?: boolean } = $props();

  let name = $state<string>();
  let error = $state.raw<unknown>();

  async function save(event: Event): Promise<void> {
    event.preventDefault();
    const given = name?.trim() || undefined;
    try {
      await amendRun(run.id, (stored) => ({ ...stored, config: { ...stored.config, name: given } }));
      name = undefined;
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<button
  class={{ quiet }}
  disabled={activeRuns.get(run.id)?.state.active}
  aria-label={quiet ? `Rename the run of ${nameOf(run)}` : undefined}
  onclick={() => ([name, error] = [run.config.name ?? '', undefined])}
>
  Rename
</button>

{#if name !== undefined}
  <Dialog title="Rename this run" onclose={() => (name = undefined)}>
    <form class="stack" onsubmit={save}>
      <label class="field">
        <span>Name</span>
        <!-- svelte-ignore a11y_autofocus (it is the only field of a dialog) -->
        <input autofocus maxlength="120" bind:value={name} />
      </label>
      <p class="hint">Runs with different names never count together on the leaderboard.</p>
      <Problem {error} />
      <div><button class="primary">Save</button></div>
    </form>
  </Dialog>
{/if}
