<script lang="ts">
  import { InputError } from '../../core/errors.ts';
  import { formatBytes } from '../../models/page/sizes.ts';
  import FileDrop from '../parts/FileDrop.svelte';

  interface Props {
    /** The file's URL, or the name of a file from disk. */
    name: string;
    file?: Blob;
    fixed: boolean;
  }

  const HUB = 'https://huggingface.co';
  const EXAMPLES = {
    'SmolLM2 360M (386 MB)': `${HUB}/HuggingFaceTB/SmolLM2-360M-Instruct-GGUF/resolve/main/smollm2-360m-instruct-q8_0.gguf`,
    'Qwen3 0.6B (639 MB)': `${HUB}/Qwen/Qwen3-0.6B-GGUF/resolve/main/Qwen3-0.6B-Q8_0.gguf`,
  };

  let { name = $bindable(), file = $bindable(), fixed }: Props = $props();

  function type(text: string): void {
    [file, name] = [undefined, text];
  }

  async function receive([chosen, ...others]: File[]): Promise<void> {
    if (!chosen || others.length > 0)
      throw new InputError('Choose one file. A model in parts loads from its URL.');
    if (fixed && chosen.name !== name)
      throw new InputError(`This run was played by ${name}, not ${chosen.name}.`);
    file = chosen;
    if (!fixed) name = chosen.name;
  }
</script>

{#if !fixed}
  <div class="stack tight">
    <label class="field">
      <span>Model URL or file</span>
      <input required spellcheck="false" placeholder="https://…/model.gguf" bind:value={() => name, type} />
    </label>
    <div class="row tight">
      <span class="hint">Small ones to try:</span>
      {#each Object.entries(EXAMPLES) as [label, url] (url)}
        <button type="button" class="tab" aria-pressed={name === url} onclick={() => type(url)}>
          {label}
        </button>
      {/each}
    </div>
  </div>
{/if}
{#if !fixed || !name.includes('://')}
  <FileDrop label="Choose a GGUF file" {receive}>
    {#if file}
      {name} ({formatBytes(file.size)}) is read from your disk.
    {:else if name && !name.includes('/')}
      A page cannot keep a file between visits. Choose {name} again.
    {:else}
      Or drop a file here. It stays on your computer.
    {/if}
  </FileDrop>
{/if}

<style>
  button.tab {
    border-color: var(--line);
  }
</style>
