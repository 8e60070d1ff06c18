<script lang="ts">
  import type { Snippet } from 'svelte';
  import { conceal } from '../../classroom/conceal.ts';
  import { describeStatus } from '../../report/describe.ts';
  import { jobKey } from '../../run/job.ts';
  import ActionForm from '../episode/ActionForm.svelte';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import { Moves } from '../episode/moves.svelte.ts';
  import TurnStatus from '../episode/TurnStatus.svelte';
  import { judge } from '../judge.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import type { Sitting } from './sitting.svelte.ts';

  interface Props {
    /** The sitting is stopped when this component is removed. */
    sitting: Sitting;
    /** Keeps the answer hidden after a failure too, and not only during play. */
    concealed?: boolean;
    /** Hides nothing, even during play. */
    revealed?: boolean;
    controls?: Snippet;
  }

  const { sitting, concealed = false, revealed = false, controls }: Props = $props();

  const { model, exercise } = $derived(sitting.plan);
  const byHand = $derived(!model && exercise.agent?.code === undefined);
  const { playing, turn, partial } = $derived(sitting);
  const episode = $derived(
    sitting.episode &&
      (concealed || (playing && !revealed)
        ? conceal(sitting.episode, exercise.job.environment, concealed ? 'you pass' : 'the episode ends')
        : sitting.episode),
  );
  const withheld = $derived(concealed && !playing && episode?.result.score !== 1);
  const moves = new Moves(
    () => `${location.hash.slice(-80)} ${jobKey(sitting.plan.exercise.job)}`,
    () => ({
      turn,
      steps: sitting.episode?.log.steps.length ?? 0,
      isOver: (sitting.episode?.result.status ?? 'cancelled') !== 'cancelled',
    }),
  );

  $effect(() => {
    const shown = sitting;
    return () => shown.stop();
  });
</script>

<Problem error={sitting.error} />
{#if episode?.result.status === 'cancelled' && !episode.log.opening && !playing}
  <p class="notice" role="status">It was stopped before it began.</p>
{:else if episode}
  {const { result } = $derived(episode)}
  {#key sitting}
    <EpisodeView
      {episode}
      live={playing || withheld ? { partial } : undefined}
      {controls}
      moves={playing && byHand ? moves : undefined}
      tools={moves.turn?.tools}
      personAt={() => (byHand ? 'You' : undefined)}
    >
      {#snippet heading()}
        <h2>{model?.choice.spec ?? (byHand ? 'You' : 'Your code')}</h2>
        {#if model && exercise.agent}<span class="badge">{exercise.agent.name}</span>{/if}
        {#if byHand}<TurnStatus {moves} {playing} />{:else if playing}<span class="badge accent">
            playing
          </span>{/if}
      {/snippet}
      {#snippet footer()}
        {#if playing && byHand}
          <ActionForm
            {moves}
            steps={episode.log.steps}
            giveUp={concealed ? 'Give up this attempt' : undefined}
          />
        {:else if withheld}
          {const { word, tone } = $derived(judge(result))}
          <p class="notice {tone}" role="status">
            <strong>{word}.</strong>
            {#if result.status === 'error'}
              {sitting.episode?.result.reason} This does not use up an attempt.
            {:else if result.status === 'cancelled'}
              It was stopped before its end.
            {:else if result.forfeited}
              {sitting.episode?.result.reason}
            {:else if result.status === 'unsupported'}
              It needed something that this small world lacks. This does not use up an attempt.
            {:else}
              {#if result.gaveUp}You gave up.{:else if result.status !== 'completed'}{describeStatus(
                  result,
                )}{/if} The answer stays hidden.
            {/if}
          </p>
        {/if}
      {/snippet}
    </EpisodeView>
  {/key}
{:else if playing}
  <Loading {...sitting.loading} />
{/if}
