<script lang="ts">
  import type { Episode } from '../../core/episode.ts';
  import { nameOf } from '../../report/agent-name.ts';
  import type { Run } from '../../store/run.ts';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';

  /** The link to an episode or, without one, to the run's set-up. */
  const { run, episode, step }: { run: Run; episode?: Episode; step?: number } = $props();

  async function pack(run: Run, episode?: Episode): Promise<string> {
    const { packEpisode, packSetUp } = await import('../../share/shared.ts');
    return episode ? packEpisode(run, episode) : packSetUp(run);
  }
</script>

{#await Promise.all([pack(run, episode), import('./LinkBox.svelte')])}
  <p class="hint">Making the link…</p>
{:then [token, { default: LinkBox }]}
  <LinkBox
    address={href.shared(token, step)}
    embedAs={episode && `${nameOf(run)} plays ${episode.result.pack}, task ${episode.result.task}`}
  />
{:catch error}
  <Problem {error} />
{/await}
