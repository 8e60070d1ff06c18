<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** Who speaks, or what this is. */
    label: string;
    text: string;
    /** The same for a person to read. The text is then folded behind it. */
    readable?: string;
    images?: string[];
    tone?: 'agent' | 'world' | 'task';
    /** If true, a long text is not folded. */
    whole?: boolean;
    children?: Snippet;
  }

  const { label, text, readable, images = [], tone = 'world', whole, children }: Props = $props();

  const FOLD_AT = 1500;
  let unfolded = $state(false);
  let showsExact = $state(false);
  const shown = $derived(readable ?? text);
  const folded = $derived(!whole && !unfolded && shown.length > FOLD_AT);
</script>

<div class="bubble {tone}">
  <span class="label">{label}</span>
  <div class="body stack tight">
    {#if shown}
      <pre class={{ readable }}>{folded ? `${shown.slice(0, FOLD_AT)}…` : shown}</pre>
    {:else if images.length === 0}
      <span class="hint">(nothing)</span>
    {/if}
    {#if folded}
      <div>
        <button class="quiet" onclick={() => (unfolded = true)}>
          Show all {shown.length.toLocaleString('en')} characters
        </button>
      </div>
    {/if}
    {#if readable && text && readable !== text}
      <details bind:open={showsExact}>
        <summary class="hint">Exact text</summary>
        {#if showsExact}<pre>{text}</pre>{/if}
      </details>
    {/if}
    {#each images.filter((image) => image.startsWith('data:image/')) as image, index (index)}
      <img src={image} alt="Picture {index + 1} shown to the agent" />
    {/each}
    {@render children?.()}
  </div>
</div>

<style>
  .bubble {
    display: grid;
    grid-template-columns: 4.4rem minmax(0, 1fr);
    gap: 0.15rem 0.4rem;
  }
  .label {
    padding-top: 0.4rem;
    color: var(--muted);
    font-size: 0.78rem;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .body {
    padding: 0.35rem 0.6rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  .agent .body {
    background: var(--accent-soft);
  }
  .task pre {
    font: inherit;
  }
  .readable {
    font-family: inherit;
    font-size: 0.9rem;
  }
  .body :global(summary) {
    padding: 0;
  }
  img {
    max-width: 100%;
    align-self: start;
  }
  @media (max-width: 40rem) {
    .bubble {
      grid-template-columns: minmax(0, 1fr);
    }
    .label {
      padding-top: 0;
    }
  }
</style>
