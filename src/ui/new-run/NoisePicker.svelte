<script lang="ts">
  import { NOISE_HINTS, NOISE_KINDS } from '../../noise/kinds.ts';
  import { draft } from './draft.svelte.ts';
</script>

<fieldset>
  <legend class="unseen">Kinds of noise</legend>
  {#each NOISE_KINDS as kind (kind)}
    <label class="choice">
      <input type="checkbox" value={kind} bind:group={draft.noise} />
      <span>{kind} <span class="hint">{NOISE_HINTS[kind]}</span></span>
    </label>
  {/each}
</fieldset>
<p class="hint">
  The ticked kinds are added together. <strong>Run clean and noisy</strong> plays the same tasks clean, and then
  under each ticked kind by itself, or under each of the five if none is ticked.
</p>
