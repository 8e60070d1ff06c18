<script lang="ts">
  import type { Episode } from '../../core/episode.ts';
  import type { Run } from '../../store/run.ts';
  import Dialog from './Dialog.svelte';
  import ShareLink from './ShareLink.svelte';

  const { run, episode }: { run: Run; episode: Episode } = $props();

  /** The episode as it stood when the button was pressed. */
  let shared = $state.raw<{ run: Run; episode: Episode }>();
</script>

<button onclick={() => (shared = { run, episode })}>Share</button>
{#if shared}
  <Dialog title="Share this episode" onclose={() => (shared = undefined)}>
    <p>Whoever opens the link sees the world and the whole transcript, and needs no model.</p>
    <ShareLink {...shared} />
  </Dialog>
{/if}
