<script lang="ts">
  import { count } from '../../../lib/words.ts';
  import type { Call } from '../../../core/tool.ts';
  import { mediumOf } from '../world/media-types.ts';
  import type { Preview, ToolboxScene } from '../scene.ts';
  import { call } from '../tools.ts';
  import Grid from './Grid.svelte';
  import Scroller from './Scroller.svelte';

  interface Props extends Pick<ToolboxScene, 'files' | 'hiddenUntil'> {
    previews: Map<string, Preview | null>;
    /** The file that changed last. */
    changed?: string;
    play?: (call: Call) => void;
  }

  const { files, hiddenUntil, previews, changed, play }: Props = $props();

  // The file that changed last is shown. A click chooses another, until the next file changes.
  let chosen = $derived(changed);
  const file = $derived(files.find(({ path }) => path === chosen) ?? files[0]);
  const preview = $derived(file && previews.get(file.path));

  function openerOf(path: string): [label: string, call: Call] | undefined {
    const medium = mediumOf(path);
    if (medium === 'audio') return undefined;
    if (medium === 'image') return ['Read its text', call('image_to_text', { image_path: path })];
    if (medium)
      return [
        'Read its frames',
        call('ask_question_about_video', { video_path: path, question: 'What is shown?' }),
      ];
    if (/\.xlsx$/i.test(path))
      return ['Read its sheets', call('extract_excel_content', { document_path: path })];
    if (/\.(?:zip|tar|t?gz)$/i.test(path)) return ['Unpack it', call('extract_archive', { path })];
    return ['Read it', call('read_file', { file_paths: [path] })];
  }
</script>

<section class="stack tight" aria-label="Workspace">
  <h3>Workspace</h3>
  {#if file}
    <div class="row tight" role="group" aria-label="Files">
      {#each files as { path } (path)}
        <button class="tab" aria-pressed={path === file.path} onclick={() => (chosen = path)}>{path}</button>
      {/each}
    </div>
    {#if hiddenUntil}
      <p class="hint">The preview is hidden until {hiddenUntil}.</p>
    {:else if preview?.type === 'text'}
      <Scroller label="Preview of {file.path}" sunken><pre>{preview.text}</pre></Scroller>
    {:else if preview?.type === 'table'}
      {#each preview.sheets as { name, rows }, index (index)}
        {#if name}<p class="hint">Sheet {name}</p>{/if}
        <Grid label="Preview of {file.path} {name}" {rows} />
      {/each}
    {:else if !preview?.url.startsWith('data:')}
      <p class="hint">This file has no preview.</p>
    {:else if preview.type === 'image'}
      <img src={preview.url} alt="Preview of {file.path}" />
    {:else if preview.type === 'audio'}
      <audio src={preview.url} controls aria-label="Preview of {file.path}"></audio>
    {:else}
      <video src={preview.url} controls muted aria-label="Preview of {file.path}"></video>
    {/if}
    {const opener = $derived(openerOf(file.path))}
    <div class="row spread">
      <p class="hint">{count(file.size, 'byte')}. A model sees only what its calls return.</p>
      {#if play && opener}<button onclick={() => play(opener[1])}>{opener[0]}</button>{/if}
    </div>
  {:else}
    <p class="hint">It has no files.</p>
  {/if}
</section>

<style>
  section {
    flex: none;
  }
  .tab {
    overflow-wrap: anywhere;
  }
  img,
  video,
  audio {
    align-self: start;
    max-width: 100%;
    max-height: 14rem;
  }
  img,
  video {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
