<script lang="ts">
  import { untrack } from 'svelte';
  import * as z from 'zod/mini';
  import { movesOf } from '../../classroom/work.ts';
  import { replySchema, type Reply } from '../../core/message.ts';
  import { kept } from '../kept.svelte.ts';
  import { Sitting, type SittingPlan } from './sitting.svelte.ts';
  import SittingView from './SittingView.svelte';

  interface Props extends Pick<SittingPlan, 'exercise' | 'replies'> {
    /** If given, the reader's moves are kept under this name. */
    name?: string;
    revealed?: boolean;
  }

  /** Lets the reader play an exercise, as often as they like. */
  const { exercise, replies, name, revealed }: Props = $props();

  const formSchema = z.object({ moves: z.array(replySchema) });
  const blank: { moves: Reply[] } = { moves: [] };
  const form = untrack(() => (name ? kept(`classroom.exercise.${name}`, formSchema, blank) : undefined));

  let round = $state(0);
  let sitting = $state.raw<Sitting>();

  $effect(() => {
    const own = round;
    sitting = new Sitting({
      exercise,
      replies: untrack(() => $state.snapshot(form?.moves) as Reply[] | undefined) ?? replies,
      async onEpisode({ log }) {
        if (form && own === round) form.moves = movesOf(log);
      },
    });
  });

  function startAgain(): void {
    if (form) form.moves = [];
    round++;
  }
</script>

{#if sitting}
  <SittingView {sitting} {revealed}>
    {#snippet controls()}
      <button class="quiet" onclick={startAgain}>Start again</button>
    {/snippet}
  </SittingView>
{/if}
