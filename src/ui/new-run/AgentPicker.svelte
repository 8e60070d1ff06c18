<script lang="ts">
  import type { Snippet } from 'svelte';
  import { decodeFile } from '../../lib/decode.ts';
  import { STAND_INS, type StandIn } from '../../agents/index.ts';
  import { readScript } from '../../agents/script.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import type { Draft } from './draft.svelte.ts';

  const { draft, offer }: { draft: Draft; offer?: Snippet<[string[]]> } = $props();

  let notes = $state.raw<string[]>([]);

  async function receiveScript([file]: File[]): Promise<void> {
    if (!file) return;
    const decoded = await decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
    draft.script = { name: file.name, replies: readScript(decoded) };
    notes = decoded.notes;
  }
</script>

<div class="row tight" role="group" aria-label="Kind of agent">
  <button type="button" class="tab" aria-pressed={!draft.standIn} onclick={() => (draft.standIn = undefined)}>
    A language model
  </button>
  {#each Object.entries(STAND_INS) as [name, { label }] (name)}
    <button
      type="button"
      class="tab"
      aria-pressed={draft.standIn === name}
      onclick={() => (draft.standIn = name as StandIn)}
    >
      {label}
    </button>
  {/each}
</div>

{#if !draft.standIn}
  <ModelPicker bind:choice={draft.choice} bind:secrets={draft.secrets} {offer} />
{:else if draft.standIn === 'script'}
  <FileDrop label="Choose the script" receive={receiveScript}>
    {draft.script ? `${draft.script.name} is loaded.` : STAND_INS.script.hint}
  </FileDrop>
  {#each notes as note (note)}<p class="notice warn" role="status">{note}</p>{/each}
{:else}
  <p>{STAND_INS[draft.standIn].hint}</p>
{/if}
