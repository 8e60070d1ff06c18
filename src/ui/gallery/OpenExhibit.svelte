<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { PinnedFile } from '../../core/pack.ts';
  import { DownloadError } from '../../packs/download.ts';
  import { pinsOf, type Exhibit } from '../../packs/gallery.ts';
  import { readPinned } from '../../packs/pinned.ts';
  import { keepExhibitFiles, openExhibit } from '../../share/gallery.ts';
  import { listFiles } from '../../store/files.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import { verifier } from '../verify/verifier.svelte.ts';
  import { readBundled } from './bundled.ts';

  /** Brings an exhibit's runs into this browser, and goes on to them. */
  const { exhibit }: { exhibit: Exhibit } = $props();

  const stopper = new AbortController();
  onDestroy(() => stopper.abort());

  const pins = $derived(pinsOf(exhibit));
  /** The hashes of the files that are at hand. */
  let had = $state.raw<string[]>([]);
  let error = $state.raw<unknown>();
  const missing = $derived(pins.filter(({ sha256 }) => !had.includes(sha256)));

  async function read(file: PinnedFile): Promise<Uint8Array> {
    const bytes = await readPinned(file);
    had = [...had, file.sha256];
    return bytes;
  }

  async function open(): Promise<void> {
    error = undefined;
    try {
      had = await listFiles();
      const { ids, arrived } = await openExhibit(exhibit, { read, readBundled, signal: stopper.signal });
      verifier.receive(arrived);
      // Back then leaves this page out.
      if (!stopper.signal.aborted) location.replace(href.opened(ids));
    } catch (thrown) {
      error = thrown;
    }
  }

  async function receive(files: File[]): Promise<void> {
    await keepExhibitFiles(exhibit, files);
    had = await listFiles();
    if (missing.length === 0) void open();
  }

  void open();
</script>

<div class="opening stack narrow">
  <h1>{exhibit.title}</h1>
  {#if error}
    {#if error instanceof DownloadError}
      <div class="notice warn stack tight" role="alert">
        <p>These results come from GitHub, and could not be downloaded.</p>
        <details>
          <summary>Details</summary>
          <p>{error.message}</p>
        </details>
      </div>
    {:else}
      <Problem {error} />
    {/if}
    <div class="row">
      <button class="primary" onclick={open}>Try again</button>
      <a href={href.gallery}>Back to the gallery</a>
    </div>
    {#if missing.length > 0}
      <section class="card stack tight" aria-label="Bring the files yourself">
        <h2>Or bring the files yourself</h2>
        <p role="status">Still needed: {missing.length} of {pins.length}.</p>
        <ul>
          {#each missing as { name, url } (url)}
            <li><a href={url} target="_blank" rel="noreferrer">{name}</a></li>
          {/each}
        </ul>
        <FileDrop label="Choose the files" folders {receive}>
          Drop them here, together or one by one. They are known by their content, under any name.
        </FileDrop>
      </section>
    {/if}
  {:else if missing.length > 0}
    <Loading
      text="Downloading {exhibit.megabytes} MB"
      fraction={pins.length > 1 ? 1 - missing.length / pins.length : undefined}
    />
  {:else}
    <Loading text="Reading the results" />
  {/if}
</div>

<style>
  .opening {
    overflow-wrap: anywhere;
  }
  li {
    padding-block: 0.15rem;
  }
</style>
