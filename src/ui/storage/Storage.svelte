<script lang="ts">
  import { formatBytes } from '../../models/page/sizes.ts';
  import { restoreBackup } from '../../offline/backup.ts';
  import { refreshAmended } from '../amend-run.ts';
  import { linux } from '../linux/linux.svelte.ts';
  import LinuxImage from '../linux/LinuxImage.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import Notes from '../parts/Notes.svelte';
  import Problem from '../parts/Problem.svelte';
  import { downloadBackup } from './download-backup.ts';
  import { mergePreference } from './merge-preference.ts';
  import Mirror from './Mirror.svelte';
  import Prepare from './Prepare.svelte';

  let notes = $state<string[]>([]);
  let error = $state.raw<unknown>();
  let space = $state.raw<{ usage?: number; quota?: number; persisted: boolean }>();
  let refused = $state(false);

  async function measure(): Promise<void> {
    if (navigator.storage)
      space = { ...(await navigator.storage.estimate()), persisted: await navigator.storage.persisted() };
  }

  async function persist(): Promise<void> {
    refused = !(await navigator.storage.persist());
    await measure();
  }

  async function receive(files: File[]): Promise<void> {
    notes = [];
    for (const file of files) notes.push(...(await restoreBackup(file, mergePreference)));
    await refreshAmended();
    await measure();
  }

  const showing = (thrown: unknown): void => void (error = thrown);
  const remeasure = (): void => void measure().catch(() => undefined);
  $effect(() => {
    if (!linux.progress) remeasure();
  });
</script>

<svelte:head><title>Offline and backup · Benchtop</title></svelte:head>

<div class="narrow stack">
  <h1>Offline and backup</h1>
  <Prepare onchange={remeasure} />

  <section class="card stack" aria-label="Real Linux">
    <h2>Real Linux</h2>
    <LinuxImage manage />
  </section>

  <section class="card stack" aria-label="Backup">
    <h2>Back up</h2>
    <p>
      Runs live in this browser only. A backup is one file with all of them, your task files and your class
      work. It has no keys and no models.
    </p>
    {#if space}
      <p class="hint" role="status">
        Benchtop uses {formatBytes(space.usage ?? 0)} of the {formatBytes(space.quota ?? 0)} that it may.
        {#if space.persisted}
          The browser has promised not to clear it.
        {:else}
          The browser may clear it when the disk fills.
          {refused ? 'It has declined to promise otherwise; installing the app often changes that.' : ''}
        {/if}
      </p>
    {/if}
    <div class="row">
      <button class="primary" onclick={() => downloadBackup().catch(showing)}>Back up everything</button>
      {#if space && !space.persisted}<button onclick={() => persist().catch(showing)}>
          Ask the browser to keep it
        </button>{/if}
    </div>
    <Problem {error} />
    <FileDrop label="Restore a backup" {receive}>
      Restoring merges the backup with what is here, and says what it added.
    </FileDrop>
    <Notes {notes} />
  </section>
  <Mirror />
</div>
