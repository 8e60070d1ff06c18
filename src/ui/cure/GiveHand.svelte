<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { standInOf } from '../../agents/index.ts';
  import type { Episode } from '../../core/episode.ts';
  import { chanceNote } from '../../report/cures.ts';
  import { describeTries, nextHelp, readTries, type Try } from '../../run/cure/hand.ts';
  import type { Run } from '../../store/run.ts';
  import HelperForm from '../episode/HelperForm.svelte';
  import { knownSecrets } from '../known-secrets.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import { handOf, startHand } from './active-hands.svelte.ts';

  /** Finds the least help with which a failed episode passes. `forks` changes whenever its stored forks do. */
  const { run, episode, forks }: { run: Run; episode: Episode; forks: unknown } = $props();

  let tries = $state.raw<Try[]>();
  let error = $state.raw<unknown>();

  const hand = $derived(handOf(run, episode.result));
  const now = $derived(hand?.current?.state);
  const finding = $derived(tries && describeTries(tries));
  let secrets = $derived(hand?.secrets ?? knownSecrets(run));

  $effect(() => {
    void forks;
    const signal = getAbortSignal();
    readTries(run.id, episode.result).then(
      (read) => signal.aborted || (tries = read),
      (thrown: unknown) => (error = thrown),
    );
  });

  function submit(event: Event): void {
    event.preventDefault();
    startHand(run, episode, secrets);
  }
</script>

<form class="stack tight" aria-label="Give it a hand" onsubmit={submit}>
  {#if finding}
    <p role="status">
      <strong>{finding}</strong>
      <span class="hint">
        Each try is a fork, listed below, and counts in no score. {chanceNote(run.config)}
      </span>
    </p>
  {/if}
  <Problem error={error ?? hand?.error} />
  {#if hand?.active}
    {const fork = $derived(now?.run.config.fork)}
    <div class="row spread">
      <span role="status">
        {fork
          ? `The model goes on after ${fork.step} of the reference's ${fork.hand} steps…`
          : 'The reference is playing…'}
      </span>
      <button type="button" onclick={() => hand.stop()}>Stop</button>
    </div>
    {#if now?.loading?.fraction !== undefined}<Loading {...now.loading} />{/if}
  {:else if tries && nextHelp(tries) !== undefined}
    {#each [['agent', run.config.model], ['helper', run.config.helper]] as const as [role, choice] (role)}
      {#if hand?.error && tries.length > 0 && choice && !standInOf(choice.spec)}
        <ModelPicker
          {choice}
          bind:secrets={() => secrets[role], (given) => (secrets = { ...secrets, [role]: given })}
          fixed
        />
      {/if}
    {/each}
    <div class="row">
      <button>{tries.length > 0 ? 'Go on giving it a hand' : 'Give it a hand'}</button>
      <span class="hint">
        The reference plays one step, then two and so on, until the model passes from there.
      </span>
    </div>
  {/if}
</form>
{#if now?.helperTurn}<HelperForm turn={now.helperTurn} />{/if}
