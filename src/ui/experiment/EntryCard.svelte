<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Entry } from './experiment-draft.svelte.ts';
  import OtherFields from './OtherFields.svelte';

  /** The card of one model or agent, which folds into a line. */
  interface Props {
    entry: Entry;
    title: string;
    /** What the line says of it. */
    about: string;
    onremove?: () => void;
    children: Snippet;
  }

  const { entry, title, about, onremove, children }: Props = $props();
</script>

<section class="card" aria-label={title}>
  <details bind:open={entry.isOpen}>
    <summary>
      <h2>{title}</h2>
      <span class="hint">{about}</span>
    </summary>
    <div class="stack">
      {@render children()}
      <OtherFields {entry} />
    </div>
  </details>
  {#if onremove}<button type="button" class="quiet" onclick={onremove}>Remove</button>{/if}
</section>

<style>
  section {
    position: relative;
    padding-block: 0.7rem;
  }
  summary {
    margin-right: 4.5rem;
    overflow-wrap: anywhere;
  }
  h2 {
    display: inline;
    margin-right: 0.4rem;
  }
  div {
    margin-block: 0.8rem 0.3rem;
  }
  button {
    position: absolute;
    top: 0.8rem;
    right: 0.7rem;
  }
</style>
