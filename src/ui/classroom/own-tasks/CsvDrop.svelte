<script lang="ts">
  import type { Snippet } from 'svelte';
  import { AmbiguityError, type CsvChoices } from '../../../lib/csv/choices.ts';
  import { MAX_CSV_BYTES } from '../../../lib/csv/grid.ts';
  import FileDrop from '../../parts/FileDrop.svelte';
  import Problem from '../../parts/Problem.svelte';

  /** Takes CSV files, and asks the user about whatever one leaves ambiguous. */
  interface Props {
    label: string;
    /** One byte more than this is read, so that `read` can refuse the file. */
    maxBytes?: number;
    read(name: string, bytes: Uint8Array, choices: CsvChoices): Promise<void>;
    children: Snippet;
  }

  const { label, maxBytes = MAX_CSV_BYTES, read, children }: Props = $props();

  let waiting = $state.raw<{ files: File[]; choices: CsvChoices; doubt: AmbiguityError }>();
  let error = $state.raw<unknown>();

  async function receive(files: File[], choices: CsvChoices = {}): Promise<void> {
    const [file, ...others] = files;
    waiting = undefined;
    if (!file) return;
    try {
      await read(file.name, new Uint8Array(await file.slice(0, maxBytes + 1).arrayBuffer()), choices);
    } catch (thrown) {
      if (thrown instanceof AmbiguityError) return void (waiting = { files, choices, doubt: thrown });
      error = thrown;
    }
    await receive(others);
  }
</script>

<FileDrop {label} receive={(files) => ((error = undefined), receive(files))}>{@render children()}</FileDrop>
<Problem {error} />
{#if waiting}
  {const { files, choices, doubt } = $derived(waiting)}
  <div class="notice warn stack tight" role="alert">
    <p>{doubt.message}</p>
    <div class="row">
      {#each doubt.readings as { label, choice } (label)}
        <button onclick={() => receive(files, { ...choices, ...choice })}>{label}</button>
      {/each}
    </div>
  </div>
{/if}
