<script lang="ts">
  import { count, shorten } from '../../lib/words.ts';
  import type { Move, Moves } from './moves.svelte.ts';
  import { describeCall } from './readable.ts';

  interface Props {
    moves: Moves;
    playing: boolean;
    /** Whether the game can go on, although it is not being played. */
    paused?: boolean;
  }

  /** Whose turn it is, how many steps are left, and what became of moves that were made while the world was busy. */
  const { moves, playing, paused }: Props = $props();

  const { left } = $derived(moves);
  const goesOn = $derived(playing || paused);
  const unplayed = $derived(moves.pending.slice(playing ? 1 : 0));
  const describe = ({ call, text = 'Give up' }: Move): string =>
    shorten(call ? describeCall(call, moves.turn?.tools) : text, 60);
</script>

{#if playing}
  <span class={['turn badge', { accent: !moves.isBusy }]}>{moves.isBusy ? 'working…' : 'your turn'}</span>
  {#if left >= 0}
    <span class={['badge', { warn: left <= 2 }]}>{left} of {count(left + moves.next, 'step')} left</span>
  {/if}
{/if}
<div class="notes stack tight" aria-live="polite">
  {#if playing && left === 1}
    <p class="notice warn"><strong>One step is left.</strong> Answering or finishing takes a step too.</p>
  {/if}
  {#if playing && moves.hasRefused}
    <p class="notice warn">
      <strong>That click was not played.</strong> The world was still busy with the one before.
    </p>
  {/if}
  {#if playing && moves.pending[0]}
    <p class="notice accent"><strong>Playing:</strong> {describe(moves.pending[0])}</p>
  {/if}
  {#if moves.dropped.length > 0}
    <p class="notice">
      <strong>Not played, as you gave up:</strong>
      {moves.dropped.map(describe).join(' · ')}
      <button class="quiet" onclick={() => (moves.dropped = [])}>Close</button>
    </p>
  {/if}
  {#if unplayed.length > 0}
    <p class="notice">
      <strong>{goesOn ? 'Waiting to be played:' : 'Not played, as the task had ended:'}</strong>
      {unplayed.map(describe).join(' · ')}
      <button class="quiet" onclick={() => moves.takeBack(playing)}>{goesOn ? 'Take back' : 'Close'}</button>
    </p>
  {/if}
</div>

<style>
  .turn {
    min-width: 5.2rem;
    text-align: center;
  }
  /* They lie over the page, so that they are seen wherever the move was made, and shift nothing under the pointer. */
  .notes {
    position: fixed;
    z-index: 2;
    inset: 0.5rem 0.5rem auto;
    align-items: center;
    pointer-events: none;
  }
  .notice {
    max-width: 40rem;
    box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
    animation: unseen 0.25s step-end;
  }
  /* A wait of a moment is not worth a flash. */
  @keyframes unseen {
    from {
      visibility: hidden;
    }
  }
  button {
    pointer-events: auto;
  }
</style>
