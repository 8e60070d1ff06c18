<script lang="ts">
  import type { Log } from '../../core/episode.ts';
  import { turnsOf } from '../../core/turns.ts';
  import type { ViewProps } from '../../envs/kit/view.ts';
  import { lookUpManifest, MODULE_HOST } from '../../envs/registry.ts';
  import Loading from '../parts/Loading.svelte';

  interface Props extends Pick<
    ViewProps<unknown>,
    'outcome' | 'request' | 'play' | 'send' | 'tools' | 'typed'
  > {
    env: string;
    /** The log up to the step being shown. */
    log: Log;
  }

  const { env, log, ...given }: Props = $props();

  const load = $derived((lookUpManifest(env) ?? MODULE_HOST).parts.view);
  const loading = $derived(load());
  const scenes = $derived(
    turnsOf(log)
      .map(({ scene }) => scene)
      .filter((scene) => scene !== undefined),
  );
  const [initial, scene] = $derived([scenes[0], scenes.at(-1)]);
</script>

{#if scene !== undefined}
  {#await loading}<Loading text="Loading the world" />{:then { default: View }}
    <!-- A scene from an imported file can hold anything. If the view fails on it, the transcript must still show. -->
    <svelte:boundary>
      <View scene={scene as never} initial={initial as never} steps={log.steps} {...given} />
      {#snippet failed()}<p class="hint">This episode's world cannot be drawn.</p>{/snippet}
    </svelte:boundary>
  {:catch}
    <p class="hint">The view did not load. Check the connection, and reload the page.</p>
  {/await}
{:else}
  <p class="hint">This episode has no record of its world.</p>
{/if}
