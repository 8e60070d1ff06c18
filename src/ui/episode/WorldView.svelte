<script lang="ts" module>
  import type { Component } from 'svelte';
  import type { ViewProps } from '../../common/view.ts';

  const VIEWS = import.meta.glob<Component<ViewProps<unknown>>>('../../envs/*/View.svelte', {
    import: 'default',
  });
</script>

<script lang="ts">
  import { turnsOf, type Log } from '../../core/episode.ts';

  interface Props extends Pick<ViewProps<unknown>, 'outcome' | 'play'> {
    env: string;
    /** The log up to the step being shown. */
    log: Log;
  }

  const { env, log, outcome, play }: Props = $props();

  const load = $derived(VIEWS[`../../envs/${env}/View.svelte`]);
  const loading = $derived(load?.());
  const scenes = $derived(
    turnsOf(log)
      .map(({ scene }) => scene)
      .filter((scene) => scene !== undefined),
  );
  const [initial, scene] = $derived([scenes[0], scenes.at(-1)]);
</script>

{#if loading && scene !== undefined}
  {#await loading then View}
    <!-- A scene from an imported file can be anything, and must not take the transcript down with it. -->
    <svelte:boundary>
      <View {scene} {initial} steps={log.steps} {outcome} {play} />
      {#snippet failed()}<p class="hint">This episode's world cannot be drawn.</p>{/snippet}
    </svelte:boundary>
  {:catch}
    <p class="hint">The view did not load. Check the connection, and reload the page.</p>
  {/await}
{:else}
  <p class="hint">This episode has no record of its world.</p>
{/if}
