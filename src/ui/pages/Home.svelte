<script lang="ts">
  import { MANIFESTS } from '../../envs/registry.ts';
  import type { Manifest } from '../../core/manifest.ts';
  import Demo from '../episode/Demo.svelte';
  import Problem from '../parts/Problem.svelte';
  import { findRecording, RECORDINGS } from '../recordings.ts';
  import { goUnlessLeft, href, SOLVER } from '../routes.ts';

  /** The parts of a demo's address. */
  const { env = findRecording('opening')?.env, player }: { env?: string; player?: string } = $props();

  const named = $derived(MANIFESTS.find(({ id }) => id === env));
  const manifest = $derived(named ?? (MANIFESTS[0] as Manifest));
  const recordings = $derived(
    RECORDINGS.filter((each) => each.env === manifest.id && each.tags.includes('demo')),
  );
  const recording = $derived(
    player === SOLVER ? undefined : (recordings.find(({ name }) => name === player) ?? recordings[0]),
  );
  const isMissing = $derived(!named || (player !== undefined && player !== (recording?.name ?? SOLVER)));
  let error = $state.raw<unknown>();
  let isOpening = $state(false);

  async function tryIt(): Promise<void> {
    isOpening = true;
    const go = goUnlessLeft();
    try {
      const { tryFirstTask } = await import('../try-task.ts');
      await tryFirstTask({ id: manifest.id }, { seed: 0, options: manifest.instant ?? {} }, go);
    } catch (thrown) {
      error = thrown;
    }
    isOpening = false;
  }

  /** On a phone the row of environments scrolls sideways. */
  function centreCurrent(row: HTMLElement): void {
    const { offsetLeft = 0, offsetWidth = 0 } = row.querySelector<HTMLElement>('[aria-current]') ?? {};
    row.scrollLeft = offsetLeft - (row.clientWidth - offsetWidth) / 2;
  }
</script>

<svelte:head><title>Benchtop</title></svelte:head>

<div class="home stack">
  <div class="top">
    <div>
      <h1>See what an agent can do, and why it fails</h1>
      <p class="lead">
        An agent is a language model that acts: it makes a move, reads the result, and goes on. Test one on
        AgentBench's tasks and more, all in this tab.
      </p>
    </div>
    <div class="ways row">
      <button disabled={isOpening} onclick={tryIt}>
        {isOpening ? 'Opening a task…' : 'Try it yourself'}
      </button>
      <a class="button" href={href.gallery}>See real results</a>
      <a class="button" href={href.quick}>Check a model</a>
    </div>
  </div>
  <Problem {error} />
  {#if isMissing}<p class="notice warn">There is no demo at this address. Here is another.</p>{/if}

  <nav class="environments row tight scrolls" aria-label="Environments" {@attach centreCurrent}>
    {#each MANIFESTS as { id, title, summary } (id)}
      <a
        class="button tab"
        href={href.demo(id)}
        aria-current={id === manifest.id || undefined}
        title={summary}
      >
        {title}
      </a>
    {/each}
  </nav>

  <Demo {manifest} {recording} --above="20.5rem" />

  {#if recordings.length > 0}
    <nav class="row tight" aria-label="Who plays">
      <span class="hint">Watch</span>
      {#each [...recordings, undefined] as other (other)}
        <a
          class="button tab"
          href={href.demo(manifest.id, other?.name ?? SOLVER)}
          aria-current={other === recording || undefined}
        >
          {other
            ? `${other.model} ${other.tags.includes('success') ? 'succeeding' : 'failing'}`
            : 'the reference solver, live'}
        </a>
      {/each}
    </nav>
  {/if}
</div>

<style>
  .home {
    gap: 0.6rem;
  }
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 0.4rem 2rem;
  }
  .lead {
    max-width: 42rem;
    color: var(--muted);
  }
  .ways {
    flex: none;
  }
  @media (max-width: 60rem) {
    .top {
      flex-direction: column;
      align-items: stretch;
    }
  }
  @media (max-width: 40rem) {
    .home {
      gap: 0.4rem;
    }
    h1 {
      font-size: 1rem;
    }
    .lead,
    .ways {
      font-size: 0.85rem;
    }
    .ways {
      gap: 0.35rem;
    }
    .ways > * {
      flex: auto;
      min-height: 1.9rem;
      padding-inline: 0.3rem;
    }
    .environments {
      flex-wrap: nowrap;
      white-space: nowrap;
    }
  }
</style>
