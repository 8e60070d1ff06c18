<script lang="ts">
  import { PROTOCOL_NAMES } from '../../core/settings.ts';
  import type { Draft } from '../new-run/draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();
</script>

<label class="field">
  <span>Protocol</span>
  <select bind:value={() => draft.protocols[0], (name) => (draft.protocols = name ? [name] : [])}>
    <option value={undefined}>the pack's own</option>
    {#each PROTOCOL_NAMES as name (name)}<option value={name}>{name}</option>{/each}
  </select>
</label>
