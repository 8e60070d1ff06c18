<script lang="ts">
  import { fileStem } from '../../share/export/export.ts';
  import type { ExportFormat } from '../../share/export/index.ts';
  import type { Run } from '../../store/run.ts';
  import { readEpisodes } from '../../store/runs.ts';
  import Problem from '../parts/Problem.svelte';
  import { exportRun } from '../run-files.ts';
  import Dialog from './Dialog.svelte';
  import { downloadAll } from './download.ts';
  import ShareLink from './ShareLink.svelte';

  const { run }: { run: Run } = $props();

  const FORMATS: [ExportFormat, string, string][] = [
    ['html', 'HTML report', 'One file with the scores and every transcript. It opens offline.'],
    ['csv', 'CSV', 'A row for each episode, for a spreadsheet.'],
    ['inspect', 'Inspect log', 'For inspect view. Several packs come as a zip, with a log for each.'],
    ['chat', 'Fine-tuning JSONL', "The episodes that passed, in OpenAI's chat form."],
  ];

  let open = $state(false);
  let linked = $state.raw<Run>();
  let all = $state(false);
  let rewards = $state(false);
  let notes = $state.raw<string[]>([]);
  let error = $state.raw<unknown>();

  async function save(format?: ExportFormat): Promise<void> {
    [notes, error] = [[], undefined];
    try {
      if (!format) return await exportRun(run);
      const { exportAs } = await import('../../share/export/index.ts');
      const exported = await exportAs(format, run, await readEpisodes(run.id), { all, rewards });
      await downloadAll(exported.files, `${fileStem(run)}-${format}.zip`);
      notes = exported.notes;
    } catch (thrown) {
      [error, open] = [thrown, true];
    }
  }
</script>

<div class="row">
  <button title="Save the run file, which holds every episode and fork" onclick={() => save()}>Export</button>
  <button onclick={() => (open = true)}>Share</button>
</div>

{#if open}
  <Dialog
    title="Share this run"
    onclose={() => ([open, linked, notes, error] = [false, undefined, [], undefined])}
  >
    <div class="formats">
      <button onclick={() => save()}>Run file</button>
      <p class="hint">Every episode and fork, to import in another browser or to give the launcher.</p>
      {#each FORMATS as [format, label, hint] (format)}
        <button onclick={() => save(format)}>{label}</button>
        <div>
          <p class="hint">{hint}</p>
          {#if format === 'chat'}
            <label class="choice hint">
              <input
                type="checkbox"
                bind:checked={() => all || rewards, (checked) => (all = checked)}
                disabled={rewards}
              />Include failed episodes
            </label>
            <label class="choice hint">
              <input type="checkbox" bind:checked={rewards} />Add task ids and rewards
            </label>
          {/if}
        </div>
      {/each}
      {#if run.config.packs.length > 0}
        <button onclick={() => (linked = run)}>Set-up link</button>
        <p class="hint">The model, tasks and settings, so that someone else can make the same run.</p>
      {/if}
    </div>
    <Problem {error} />
    {#if notes.length > 0}<p class="notice warn" role="status">{notes.join(' ')}</p>{/if}
    {#if linked}<ShareLink run={linked} />{/if}
  </Dialog>
{/if}
