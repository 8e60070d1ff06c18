<script lang="ts">
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();
</script>

<label class="field">
  <span>Prompt for every environment</span>
  <textarea
    rows="3"
    placeholder="It goes before each environment's own instructions."
    bind:value={() => draft.settings.prompt ?? '', (text) => (draft.settings.prompt = text || undefined)}
  ></textarea>
</label>
