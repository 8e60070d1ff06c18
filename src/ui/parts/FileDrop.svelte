<script lang="ts">
  import type { Snippet } from 'svelte';
  import { droppedFiles } from '../dropped-files.ts';
  import { imageAmong, keepImage } from '../dropped-image.ts';
  import Problem from './Problem.svelte';

  interface Props {
    /** The text of the button that opens the file chooser. */
    label: string;
    /** Whether a second button chooses a whole folder. */
    folders?: boolean;
    /** If it throws, the error is shown. */
    receive(files: File[]): Promise<void>;
    children: Snippet;
  }

  const { label, folders = false, receive, children }: Props = $props();

  let over = $state(false);
  let busy = $state(false);
  let error = $state.raw<unknown>();

  async function take(files: File[] | Promise<File[]>): Promise<void> {
    [busy, over, error] = [true, false, undefined];
    try {
      if ((await files).length > 0) await receive(await files);
    } catch (thrown) {
      error = thrown;
    }
    busy = false;
  }

  function choose({ currentTarget: input }: Event & { currentTarget: HTMLInputElement }): void {
    const image = imageAmong(input.files);
    if (image) keepImage(image);
    else void take([...(input.files ?? [])]);
    input.value = '';
  }

  /** Keeps the form around it from being sent without the file, or with an earlier one. */
  function holdForm(input: HTMLInputElement): void {
    input.setCustomValidity(busy ? 'Wait until the file has been read.' : '');
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    if (imageAmong(event.dataTransfer?.files)) over = false;
    else if (event.dataTransfer) void take(droppedFiles(event.dataTransfer));
  }

  function hover(event: DragEvent): void {
    event.preventDefault();
    over = true;
  }
</script>

<div
  class={['drop row spread', { over }]}
  role="group"
  aria-label={label}
  ondragover={hover}
  ondragleave={() => (over = false)}
  ondrop={drop}
>
  <p class="hint">
    {#if busy}Reading…{:else}{@render children()}{/if}
  </p>
  <div class="row">
    <label class="button">
      {label}<input class="unseen" type="file" multiple onchange={choose} {@attach holdForm} />
    </label>
    {#if folders}
      <label class="button">
        Choose a folder<input class="unseen" type="file" webkitdirectory onchange={choose} />
      </label>
    {/if}
  </div>
</div>
<Problem {error} />

<style>
  .drop {
    padding: 0.6rem 0.8rem;
    border: 1px dashed var(--field-line);
    border-radius: var(--radius);
  }
  .over {
    background: var(--accent-soft);
  }
  p {
    flex: 1 1 14rem;
  }
  label {
    position: relative;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
</style>
