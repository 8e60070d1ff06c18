<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { compareResults, episodeKey, type Episode } from '../../core/episode.ts';
  import { count } from '../../lib/words.ts';
  import { manifestsOf } from '../../packs/manifests-of.ts';
  import { CAUSE_TITLES } from '../../report/cause-titles.ts';
  import { failureOf, type Failure } from '../../report/causes.ts';
  import { describeUsage } from '../../report/describe.ts';
  import { canBeHelped } from '../../run/cure/hand.ts';
  import { doubtAbout } from '../../report/verification.ts';
  import { describeNoReturn, titleOf } from '../../report/describe-no-return.ts';
  import type { NoReturn } from '../../run/no-return.ts';
  import { canReplay } from '../../run/replay.ts';
  import { authorOf, type PackRef } from '../../store/run.ts';
  import { readEpisode } from '../../store/runs.ts';
  import { activeRuns, startRun } from '../active-runs.svelte.ts';
  import { handOf } from '../cure/active-hands.svelte.ts';
  import GiveHand from '../cure/GiveHand.svelte';
  import ActionForm from '../episode/ActionForm.svelte';
  import Author from '../episode/Author.svelte';
  import EpisodeView from '../episode/EpisodeView.svelte';
  import { noReturnOf } from '../episode/find-no-return.ts';
  import ForkForm from '../episode/ForkForm.svelte';
  import Forks from '../episode/Forks.svelte';
  import HelperForm from '../episode/HelperForm.svelte';
  import { Moves } from '../episode/moves.svelte.ts';
  import Provenance from '../episode/Provenance.svelte';
  import { aboutPlayer } from '../episode/readable.ts';
  import TurnStatus from '../episode/TurnStatus.svelte';
  import Why from '../episode/Why.svelte';
  import LiteFallback from '../linux/LiteFallback.svelte';
  import ServiceKeys from '../models/ServiceKeys.svelte';
  import Problem from '../parts/Problem.svelte';
  import Who from '../parts/Who.svelte';
  import { href } from '../routes.ts';
  import ShareEpisode from '../share/ShareEpisode.svelte';
  import { ShownRun } from '../shown-run.svelte.ts';
  import { ledToTask, tryNextTask, tryTask } from '../try-task.ts';

  /** `step` is the last step shown, unless all are. */
  interface Props {
    id: string;
    place: Parameters<typeof episodeKey>[0];
    step?: number;
  }

  let { id, place, step }: Props = $props();
  const key = $derived(episodeKey(place));

  const shown = $derived(new ShownRun(id));
  const run = $derived(shown.run);
  const live = $derived(shown.state?.live.get(key));
  const ended = $derived(shown.results.find((result) => episodeKey(result) === key));
  const isPerson = $derived(run?.config.model.spec === 'person');

  /** The last state seen. It stays on the screen while the next is read from storage. */
  let episode = $state.raw<Episode>();
  let error = $state.raw<unknown>();
  /** The index of the step at which a fork is being set up. */
  let forking = $state<number>();

  $effect(() => {
    if (live) episode = live.episode;
  });

  $effect(() => {
    // Verifying may rebuild the log of an episode that came in a link.
    void run?.verification;
    if (!ended) return;
    readEpisode(id, key).then(
      (stored) => (episode = stored),
      (thrown: unknown) => (error = thrown),
    );
  });

  // The address follows the timeline, so that a reload or a copy of it keeps the step.
  $effect(() => {
    const [whole, address] = [href.episode(id, place), href.episode(id, place, step)];
    if (`${location.hash}/`.startsWith(`${whole}/`) && location.hash !== address)
      history.replaceState(null, '', address);
  });

  const isUnfinished = $derived(episode?.result.status === 'cancelled');
  const isResuming = $derived(isPerson && shown.state?.active && shown.state.live.size === 0);
  const playing = $derived(
    live ?? (isUnfinished && (ended?.status !== 'cancelled' || isResuming) ? {} : undefined),
  );
  const endedByHand = $derived(
    run && episode && authorOf(run.config, episode.log.steps.length - 1) === 'person',
  );
  let diagnosis = $state.raw<Failure>();
  $effect(() => {
    // Whoever gave up knows why the task failed.
    if (!run || !episode || playing || (endedByHand && episode.result.gaveUp))
      return void (diagnosis = undefined);
    failureOf(episode, run.config).then(
      (found) => (diagnosis = found),
      (thrown: unknown) => (error = thrown),
    );
  });
  /** A diagnosis that blames no step of the agent's marks none. */
  const blamed = $derived(
    ['unknown', 'defective-task'].includes(diagnosis?.cause ?? '') ? undefined : diagnosis,
  );
  let noReturn = $state.raw<NoReturn>();
  $effect(() => {
    if (!run || !episode || playing) return void (noReturn = undefined);
    const signal = getAbortSignal();
    noReturnOf(run, episode, signal).then(
      (found) => signal.aborted || (noReturn = found),
      // Nobody asked for this replay, so one that cannot be made only leaves the mark out.
      () => undefined,
    );
  });
  const marks = $derived([
    ...(blamed ? [{ step: blamed.step, label: 'Where it went wrong' }] : []),
    ...(noReturn ? [{ step: noReturn.step, label: titleOf(noReturn), barrier: true }] : []),
  ]);
  const hand = $derived(run && episode && handOf(run, episode.result));
  let forkEdits = $state(0);
  /** A new value whenever this episode's stored forks may have changed. */
  const forks = $derived([hand?.current, hand?.active, forkEdits]);
  const turn = $derived(live && shown.state?.personTurn);
  const moves = new Moves(
    () => `${id} ${key}`,
    () => ({
      turn,
      steps: (live?.episode ?? episode)?.log.steps.length ?? 0,
      isOver: Boolean(episode) && !isUnfinished,
    }),
  );
  const personAt = (index: number): string | undefined =>
    run && authorOf(run.config, index) === 'person' ? (run.origin ? 'Player' : 'You') : undefined;

  // A person's own game goes on by itself after a reload, unless that could spend money or needs a key typed again.
  $effect(() => {
    if (!run || !isPerson || !isUnfinished || shown.state || run.origin) return;
    if (run.config.helper && run.config.helper.spec !== 'person') return;
    const signal = getAbortSignal();
    const { packs, options } = run.config;
    Promise.all(manifestsOf(packs).map(({ parts }) => parts.apiKeys?.())).then((all) => {
      const needsKey = all.some((keys) => Object.keys(keys?.keyVariables(options) ?? {}).length > 0);
      if (!needsKey && !signal.aborted) startRun(run);
    }, showError);
  });

  $effect(() => {
    const runner = activeRuns.get(id)?.runner;
    if (runner) ledToTask.add(runner);
  });

  /** In a person's run of several tasks, the one that now waits for them. */
  const waiting = $derived(live ? undefined : [...(shown.state?.live.values() ?? [])][0]?.episode.result);
  const neighbours = $derived.by(() => {
    const all = [
      ...shown.results,
      ...[...(shown.state?.live.values() ?? [])].map(({ episode }) => episode.result),
    ].sort(compareResults);
    const index = all.findIndex((result) => episodeKey(result) === key);
    return { Previous: all[index - 1], Next: all[index + 1] };
  });

  function showError(thrown: unknown): void {
    error = thrown;
  }

  const pack: PackRef = $derived(
    run?.config.packs.find((each) => each.id === place.pack) ?? { id: place.pack },
  );

  function tryIt(): void {
    if (run) tryTask(pack, place.task, run.config).catch(showError);
  }

  let isOpeningNext = $state(false);

  /** A game that is left is paused, so that its world is closed. */
  function tryNext(): void {
    if (!run || !episode) return;
    const left = activeRuns.get(id)?.runner;
    isOpeningNext = true;
    void tryNextTask(pack, episode.result, run.config)
      .then(() => left?.active && left.stop(), showError)
      .finally(() => (isOpeningNext = false));
  }
</script>

<svelte:head><title>Task {episode?.result.task ?? ''} · Benchtop</title></svelte:head>

{#if run && episode}
  {const { result } = $derived(episode)}
  <div class="row spread">
    <div>
      <h1>Task {result.task}</h1>
      <p class="hint">
        {#if run.config.fork}
          A fork from step {run.config.fork.step + 1}{run.config.fork.hand ? " of the reference's play" : ''},
          which counts in no score
        {:else}
          <a href={href.run(id)}>The whole run</a>
        {/if} ·
        {[
          result.pack,
          result.level && `level ${result.level}`,
          result.group,
          (run.config.trials > 1 || result.trial > 0) && `trial ${result.trial + 1}`,
          ...(isPerson ? [] : describeUsage(result)),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </div>
    <div class="row">
      {#each Object.entries(neighbours) as [label, other] (label)}
        {#if other}<a class="button" href={href.episode(id, other)} data-repeats>{label}</a>{/if}
      {/each}
      <ShareEpisode {run} {episode} {step} />
      {#if !(isPerson && isUnfinished)}
        <button onclick={tryIt}>{isPerson && !run.origin ? 'Try again' : 'Try it yourself'}</button>
      {/if}
    </div>
  </div>
  <Problem error={error ?? shown.state?.error} />
  <Provenance {run} {result} />
  <LiteFallback runs={[{ run, results: [result] }]} />
  {#if diagnosis}
    <Why
      failure={isPerson ? { ...diagnosis, text: aboutPlayer(diagnosis.text), cure: undefined } : diagnosis}
      blames={Boolean(blamed)}
      {noReturn}
      seek={(to) => (step = to)}
    >
      {#if canBeHelped(run, result)}<GiveHand {run} {episode} {forks} />{/if}
    </Why>
  {/if}
  <EpisodeView
    {episode}
    live={playing}
    moves={isPerson && playing ? moves : undefined}
    {personAt}
    tools={moves.turn?.tools}
    --above={diagnosis ? '17rem' : '12.5rem'}
    bind:position={step}
    {marks}
    disproved={doubtAbout(run, result)?.verdict === 'changed'}
  >
    {#snippet actions(index)}
      {#if episode && canReplay(episode) && result.abridged !== 'replies'}
        <button class="tab" aria-label="Fork at step {index + 1}" onclick={() => (forking = index)}>
          Fork
        </button>
      {/if}
    {/snippet}
    {#snippet notes(index)}
      <Author {run} {index} />
      {#if blamed?.step === index + 1}
        <p class="finding notice warn"><strong>It went wrong here.</strong> {CAUSE_TITLES[blamed.cause]}.</p>
      {/if}
      {#if noReturn?.step === index + 1}
        <p class="notice bad"><strong>{titleOf(noReturn)}.</strong> {describeNoReturn(noReturn)}</p>
      {/if}
    {/snippet}
    {#snippet heading()}
      <Who {run} {result} />
      {#if isOpeningNext}<span class="badge" role="status">
          opening the next task…
        </span>{:else if isPerson}<TurnStatus
          paused={isUnfinished}
          {moves}
          playing={Boolean(playing)}
        />{:else if playing}<span class="badge accent">playing</span>{/if}
    {/snippet}
    {#snippet footer()}
      {#if live && shown.state?.helperTurn}
        <HelperForm turn={shown.state.helperTurn} typed={moves.typed} />
      {:else if isPerson && playing}
        <ActionForm {moves} steps={episode?.log.steps ?? []}>
          {#if shown.planned <= 1}<button
              type="button"
              class="quiet"
              disabled={isOpeningNext}
              onclick={tryNext}
            >
              Next task
            </button>{/if}
        </ActionForm>
      {:else if isPerson && isUnfinished}
        <p class="notice">
          <strong>Paused.</strong> This game is saved, with {count(result.stepCount ?? 0, 'step')}.
        </p>
        {#if waiting}
          <div><a class="button primary" href={href.episode(id, waiting)}>Go to the task in play</a></div>
        {:else}
          <ServiceKeys manifests={manifestsOf(run.config.packs)} options={run.config.options} />
          <div><button class="primary" onclick={() => startRun(run)}>Go on playing</button></div>
        {/if}
      {:else if isPerson && waiting}
        <div><a class="button primary" href={href.episode(id, waiting)}>Next task</a></div>
      {:else if isPerson && !shown.state?.active}
        <div><button class="primary" disabled={isOpeningNext} onclick={tryNext}>Next task</button></div>
      {/if}
    {/snippet}
  </EpisodeView>
  <Forks {run} {result} version={forks} onchange={() => forkEdits++} />
  {#if forking !== undefined}<ForkForm
      {run}
      {episode}
      step={forking}
      onclose={() => (forking = undefined)}
    />{/if}
{:else if shown.error ?? error}
  <Problem error={shown.error ?? error} />
{:else if run && !ended && !shown.state?.active}
  <h1>There is no such episode</h1>
  <p><a href={href.run(id)}>See the run's episodes.</a></p>
{:else}
  <p class="hint">Opening the episode…</p>
{/if}
