<script lang="ts">
  import type { Episode } from '../../core/episode.ts';
  import type { Run } from '../../store/run.ts';
  import Dialog from './Dialog.svelte';
  import ShareLink from './ShareLink.svelte';

  interface Props {
    run: Run;
    episode: Episode;
    /** The last step shown, unless all are. */
    step?: number;
  }

  const { run, episode, step }: Props = $props();

  /** The episode as it stood when the button was pressed. */
  let shared = $state.raw<Props>();
</script>

<button onclick={() => (shared = { run, episode, step })}>Share</button>
{#if shared}
  <Dialog title="Share this episode" onclose={() => (shared = undefined)}>
    <p>
      Whoever opens the link sees the world and the whole transcript, and needs no model.
      {#if shared.step !== undefined}It opens at step {shared.step}.{/if}
    </p>
    <ShareLink {...shared} />
  </Dialog>
{/if}
