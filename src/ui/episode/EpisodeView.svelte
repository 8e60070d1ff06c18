<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Episode, Log } from '../../core/episode.ts';
  import type { LiveEpisode } from '../../run/runner.ts';
  import type { Call } from '../../core/tool.ts';
  import Transcript from './Transcript.svelte';
  import Verdict from './Verdict.svelte';
  import WorldView from './WorldView.svelte';

  interface Props {
    episode: Episode;
    /** Present while the episode is being played. */
    live?: Pick<LiveEpisode, 'partial'>;
    /** How many steps are shown. Without it, all are, as they come. */
    position?: number;
    /** Called when the user moves to another step. */
    onseek?(): void;
    play?: (call: Call) => void;
    /** Names the agent. */
    heading: Snippet;
    controls?: Snippet;
    /** Goes under the transcript. */
    footer?: Snippet;
  }

  let { episode, live, position = $bindable(), onseek, play, heading, controls, footer }: Props = $props();

  const NEAR_END_PX = 80;

  const result = $derived(episode.result);
  const length = $derived(episode.log.steps.length);
  const shown = $derived(Math.min(position ?? length, length));
  const atEnd = $derived(shown === length);
  const log: Log = $derived(
    atEnd ? episode.log : { opening: episode.log.opening, steps: episode.log.steps.slice(0, shown) },
  );
  const outcome = $derived(atEnd && !live ? { ...result, reason: result.reason ?? '' } : undefined);
  const wentUnanswered = $derived(result.score === null || result.status === 'context-limit');
  const unanswered = $derived(
    play || !atEnd ? undefined : (live?.partial ?? (wentUnanswered ? { text: '' } : undefined)),
  );

  let following = true;

  function seek(step: number): void {
    position = step < length ? step : undefined;
    following = true;
    onseek?.();
  }

  /** Keeps the newest step in sight, unless the reader has scrolled away from it. */
  function follow(scroller: HTMLElement): void {
    if ((log || unanswered) && following) scroller.scrollTop = scroller.scrollHeight;
  }

  function noteScroll({ currentTarget: scroller }: Event & { currentTarget: HTMLElement }): void {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  }
</script>

<div class="episode card flush">
  <div class="bar row spread">
    <div class="row">{@render heading()}</div>
    <div class="row">
      {@render controls?.()}
      {#if length > 0}
        <input type="range" aria-label="Step shown" min="0" max={length} bind:value={() => shown, seek} />
        <span class="hint position">Step {shown} of {length}</span>
      {/if}
    </div>
  </div>

  <section class="world stack" aria-label="World">
    <WorldView env={result.env} {log} {outcome} play={atEnd ? play : undefined} />
  </section>

  <section class="dialogue" aria-label="Transcript">
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
    <div
      class="scroller stack"
      role="log"
      aria-label="Steps"
      aria-live="off"
      tabindex="0"
      onscroll={noteScroll}
      {@attach follow}
    >
      <Transcript {log} {unanswered} />
    </div>
    {#if outcome || footer}
      <div class="footer stack tight">
        {#if outcome}<Verdict {result} />{/if}
        {@render footer?.()}
      </div>
    {/if}
  </section>
</div>

<style>
  .episode {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
    height: max(30rem, 100dvh - var(--above, 12.5rem));
  }
  .bar {
    grid-column: 1 / -1;
    min-height: 2.9rem;
    padding: 0.45rem 1rem;
    border-bottom: 1px solid var(--line);
  }
  .position {
    font-variant-numeric: tabular-nums;
  }
  .world {
    gap: 0.6rem;
    padding: 0.8rem 1rem;
    overflow: auto;
    border-right: 1px solid var(--line);
  }
  .dialogue {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .scroller {
    flex: 1;
    gap: 0.7rem;
    padding: 0.8rem 1rem;
    overflow: auto;
    outline-offset: -2px;
  }
  .footer {
    padding: 0.7rem 1rem;
    border-top: 1px solid var(--line);
  }
  .footer:not(:has(:global(*))) {
    display: none;
  }
  @media (max-width: 52rem) {
    .episode {
      display: flex;
      flex-direction: column;
      height: auto;
    }
    .bar,
    .world,
    .scroller,
    .footer {
      padding-inline: 0.7rem;
    }
    .world {
      order: 1;
      max-height: 28rem;
      border-top: 1px solid var(--line);
      border-right: 0;
    }
    .scroller {
      flex: none;
      max-height: 24rem;
    }
  }
</style>
