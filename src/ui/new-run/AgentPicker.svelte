<script lang="ts">
  import { decodeFile } from '../../common/decode.ts';
  import { STAND_INS, type StandIn } from '../../models/stand-ins/index.ts';
  import { readScript } from '../../models/stand-ins/script.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import { draft } from './draft.svelte.ts';

  async function receiveScript([file]: File[]): Promise<void> {
    if (!file) return;
    draft.script = {
      name: file.name,
      replies: readScript(decodeFile(file.name, new Uint8Array(await file.arrayBuffer()))),
    };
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
  <ModelPicker bind:choice={draft.choice} bind:secrets={draft.secrets} />
{:else if draft.standIn === 'script'}
  <FileDrop label="Choose the script" receive={receiveScript}>
    {draft.script ? `${draft.script.name} is loaded.` : STAND_INS.script.hint}
  </FileDrop>
{:else}
  <p>{STAND_INS[draft.standIn].hint}</p>
{/if}
