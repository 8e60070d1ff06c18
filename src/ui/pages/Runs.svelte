<script lang="ts">
  import type { Episode } from '../../core/episode.ts';
  import type { Run } from '../../store/run.ts';
  import { deleteRun, listRuns, readEpisodes, saveRun } from '../../store/runs.ts';
  import { activeRuns } from '../active-runs.svelte.ts';
  import { agentName } from '../agent-name.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import Problem from '../parts/Problem.svelte';
  import RunRow from '../report/RunRow.svelte';
  import { href } from '../routes.ts';
  import { importRun } from '../run-files.ts';

  let runs = $state.raw<Run[]>();
  let selected = $state<string[]>([]);
  let notes = $state<string[]>([]);
  let deleted = $state.raw<{ run: Run; episodes: Episode[] }>();
  let error = $state.raw<unknown>();

  /** Makes a change to the stored runs, and shows the list as it then stands. */
  async function change(work?: () => Promise<unknown>): Promise<void> {
    try {
      await work?.();
      runs = await listRuns();
    } catch (thrown) {
      error = thrown;
    }
  }

  async function receive(files: File[]): Promise<void> {
    notes = [];
    for (const file of files) {
      notes.push(...(await importRun(file)));
      await change();
    }
  }

  async function remove(run: Run): Promise<void> {
    const episodes = await readEpisodes(run.id);
    await deleteRun(run.id);
    activeRuns.delete(run.id);
    selected = selected.filter((id) => id !== run.id);
    deleted = { run, episodes };
  }

  async function undo(): Promise<void> {
    if (deleted) await saveRun(deleted.run, deleted.episodes);
    deleted = undefined;
  }

  function select(id: string, chosen: boolean): void {
    selected = chosen ? [...selected, id] : selected.filter((other) => other !== id);
  }

  void change();
</script>

<svelte:head><title>Runs · Benchtop</title></svelte:head>

<div class="row spread">
  <div>
    <h1>Runs</h1>
    <p class="hint">They are kept in this browser only. Tick two or more to compare them.</p>
  </div>
  <div class="row">
    {#if selected.length > 1}<a class="button" href={href.compare(selected)}>
        Compare {selected.length} runs
      </a>{/if}
    <a class="button primary" href={href.newRun}>Run a model</a>
  </div>
</div>

<Problem {error} />
{#each notes as note, index (index)}<p class="notice warn" role="status">{note}</p>{/each}
{#if deleted}
  <div class="notice row spread" role="status">
    <p>The run of {agentName(deleted.run.config)} was deleted.</p>
    <button onclick={() => change(undo)}>Undo</button>
  </div>
{/if}

{#if runs?.length}
  <ul class="card flush">
    {#each runs as run (run.id)}
      <RunRow
        id={run.id}
        onselect={(chosen) => select(run.id, chosen)}
        ondelete={() => change(() => remove(run))}
      />
    {/each}
  </ul>
{:else if runs}
  <p class="card">
    There are no runs yet. <a href={href.newRun}>Run a model</a>, or
    <a href={href.home}>try a task yourself</a>.
  </p>
{/if}

<FileDrop label="Import run files" {receive}>
  Drop a run file here, from this page or from the launcher.
</FileDrop>
