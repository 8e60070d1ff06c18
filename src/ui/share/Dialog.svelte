<script lang="ts">
  import type { Snippet } from 'svelte';

  /** A modal that is open for as long as it is mounted. */
  const { title, onclose, children }: { title: string; onclose(): void; children: Snippet } = $props();

  let dialog: HTMLDialogElement;
  $effect(() => dialog.showModal());
</script>

<dialog class="card" aria-label={title} bind:this={dialog} {onclose}>
  <div class="stack">
    <div class="row spread">
      <h2>{title}</h2>
      <button class="quiet" onclick={() => dialog.close()}>Close</button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(var(--dialog-width, 38rem), 100vw - 1rem);
    max-width: none;
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 50%);
  }
</style>
