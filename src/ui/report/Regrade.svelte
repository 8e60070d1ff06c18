<script lang="ts">
  import { onDestroy } from 'svelte';
  import { count } from '../../common/words.ts';
  import { episodeKey, type Episode } from '../../core/episode.ts';
  import { percent } from '../../run/describe.ts';
  import { canReplay, regrader } from '../../run/replay.ts';
  import { newRun, type Run } from '../../store/run.ts';
  import { readEpisodes, saveRun } from '../../store/runs.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { go, href } from '../routes.ts';

  /** Regrades a run as soon as it is shown, and offers to keep the outcome as a new run. */
  const { run, onclose }: { run: Run; onclose(): void } = $props();

  const LISTED = 20;
  const stopper = new AbortController();
  onDestroy(() => stopper.abort());

  let fraction = $state(0);
  let pairs = $state.raw<[Episode, Episode][]>();
  let error = $state.raw<unknown>();

  const replayed = $derived(pairs?.filter(([old, now]) => now !== old) ?? []);
  const changed = $derived(
    replayed.filter(
      ([{ result: old }, { result: now }]) => old.score !== now.score || old.status !== now.status,
    ),
  );
  const diverged = $derived(replayed.filter(([, { result }]) => result.divergedAt !== undefined).length);

  async function regradeAll(): Promise<void> {
    const episodes = await readEpisodes(run.id);
    if (!episodes.some(canReplay))
      throw new Error('This run has no logs of steps, so it cannot be played again.');
    const regrade = await regrader(run, stopper.signal);
    const done: [Episode, Episode][] = [];
    for (const episode of episodes) {
      if (stopper.signal.aborted) return;
      fraction = done.push([episode, await regrade(episode)]) / episodes.length;
    }
    pairs = done;
  }

  async function keep(): Promise<void> {
    const copy = { ...run, ...newRun(run.config), check: undefined, regradedFrom: run.id };
    await saveRun(
      copy,
      pairs?.map(([, now]) => now),
    );
    go(href.run(copy.id));
  }

  const showing = (thrown: unknown): void => void (error = thrown);
  regradeAll().catch(showing);
</script>

<section class="card stack tight" aria-label="Regrading">
  <Problem {error} />
  {#if pairs}
    <p role="status">
      <strong>
        {changed.length === 0 ? 'No score changed.' : `${count(changed.length, 'result')} changed.`}
      </strong>
      The stored replies of {count(replayed.length, 'episode')} were played through today's worlds and graders.
      {#if diverged > 0}In {diverged}, the world answered differently, so the replies may no longer fit.{/if}
    </p>
    <ul>
      {#each changed.slice(0, LISTED) as [{ result: old }, { result: now }] (episodeKey(old))}
        <li>
          <a href={href.episode(run.id, old)}>{old.task}</a>: from {percent(old.score)} to {percent(
            now.score,
          )}.
          <span class="hint">{now.reason}</span>
        </li>
      {/each}
    </ul>
  {:else if !error}
    <Loading text="Playing the stored replies again" {fraction} />
  {/if}
  <div class="row">
    {#if changed.length > 0}
      <button class="primary" onclick={() => keep().catch(showing)}>Keep as a new run</button>
    {/if}
    <button onclick={onclose}>{pairs || error ? 'Close' : 'Cancel'}</button>
  </div>
</section>
