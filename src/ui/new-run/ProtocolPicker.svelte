<script lang="ts">
  import { PROTOCOL_NAMES, type ProtocolName } from '../../core/settings.ts';
  import type { Draft } from './draft.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  const HINTS: Record<ProtocolName, string> = {
    text: "The paper's format, read strictly. One slip can end the episode.",
    lenient: 'The same prompt, read forgivingly, with a reminder after a slip.',
    tools: "The back end's own function calling.",
    constrained: 'A schema is enforced as the model writes, so it cannot slip.',
  };
</script>

<p class="hint">
  Leave all clear for each pack's own. Tick several to play the same tasks under each, which tells “can't
  follow the format” from “can't do the task”.
</p>
<div class="protocols" role="group" aria-label="Protocols">
  {#each PROTOCOL_NAMES as name (name)}
    <label class="choice">
      <input type="checkbox" value={name} bind:group={draft.protocols} />
      <span>{name} <span class="hint">{HINTS[name]}</span></span>
    </label>
  {/each}
</div>

<style>
  .protocols {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr));
    gap: 0 1rem;
  }
</style>
