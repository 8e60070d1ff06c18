<script lang="ts">
  import { NOISE_HINTS, EVERY_NOISE } from '../../noise/kinds.ts';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();
</script>

<fieldset>
  <legend class="unseen">Kinds of noise</legend>
  {#each EVERY_NOISE as kind (kind)}
    <label class="choice">
      <input type="checkbox" value={kind} bind:group={draft.noise} />
      <span>{kind} <span class="hint">{NOISE_HINTS[kind]}</span></span>
    </label>
  {/each}
</fieldset>
