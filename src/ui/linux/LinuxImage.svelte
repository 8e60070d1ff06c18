<script lang="ts">
  import { onDestroy } from 'svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import Loading from '../parts/Loading.svelte';
  import Notes from '../parts/Notes.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import ImageNotices from './ImageNotices.svelte';
  import { linux } from './linux.svelte.ts';

  /** Says whether the page has a Linux image, and offers the ways to get one. With `manage` it can be saved or changed. */
  const { manage = false }: { manage?: boolean } = $props();

  const isBusy = $derived(Boolean(linux.progress));

  async function receive(files: File[]): Promise<void> {
    if (files.length > 1) throw new Error('A Linux image is one file. Choose only that.');
    for (const file of files) await linux.receive(file);
  }

  function show(panel: HTMLElement): void {
    linux.panel = panel;
    if (!isBusy) return;
    panel.closest('details')?.setAttribute('open', '');
    panel.scrollIntoView({ block: 'center' });
  }

  void linux.refresh();
  onDestroy(() => linux.forget());
</script>

<div class="stack tight" {@attach show}>
  {#if !isSecureContext}
    <p>
      Real Linux needs a page on https or localhost. Here, shell tasks run on Lite, an imitation of bash,
      whose score is not the official one.
    </p>
  {:else if linux.isKnown}
    {#if linux.image}
      <p class={{ hint: !manage }}>
        {linux.image.isKept ? 'This browser keeps' : 'This site serves'} the Linux image
        <code>{linux.image.id}</code>, so new runs use real Linux by default.
        {#if !manage}<a href={href.storage}>Save it, or see its licences</a>.{/if}
      </p>
    {:else}
      <p>
        <strong>This page has no Linux image,</strong> so by default shell tasks run on Lite, an imitation of bash,
        whose score is not the official one. To get real Linux, do one of these:
      </p>
      <ul>
        <li>On a Benchtop site that has the image, save it as a file under Offline and backup.</li>
        <li>
          Build the file in a checkout: <code>npm run image -- --save benchtop-linux.image</code>. That needs
          Docker, Podman or Debian 12.
        </li>
        <li>
          Import a class kit that holds the image{#if !manage}, under <a href={href.storage}>
              Offline and backup
            </a>{/if}.
        </li>
      </ul>
    {/if}
    {#if manage && linux.image}
      <div class="row">
        <button type="button" disabled={isBusy} onclick={() => linux.save()}>Save the image as a file</button>
        {#if linux.image.isKept}
          <button type="button" disabled={isBusy} onclick={() => linux.remove()}>
            Remove it from this browser
          </button>
        {/if}
      </div>
      {#key linux.image.id}<ImageNotices address={linux.image.address} />{/key}
    {/if}
  {/if}
  {#if isSecureContext && (linux.isKnown || linux.error) && (manage || !linux.image)}
    <FileDrop label="Choose an image file" {receive}>
      Drop {linux.image ? 'another' : 'the'} image file here. It stays in this browser.
    </FileDrop>
  {/if}
  {#if linux.progress}<Loading {...linux.progress} />{/if}
  <Problem error={linux.error} />
  <Notes notes={linux.note ? [linux.note] : []} />
</div>

<style>
  ul {
    margin: 0;
    padding-left: 1.2rem;
  }
</style>
