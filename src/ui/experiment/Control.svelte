<script lang="ts">
  import { untrack } from 'svelte';
  import { count } from '../../lib/words.ts';
  import type { ModelChoice } from '../../models/backend.ts';
  import { BACKENDS, parseSpec } from '../../models/backends.ts';
  import { manifestsOf } from '../../packs/manifests-of.ts';
  import { accessesOf, type Access } from '../../run/experiment/access.ts';
  import { isBeingPlayed } from '../../run/experiment/queue.ts';
  import { entrantOf, ownRunsOf } from '../../run/experiment/runs.ts';
  import { lastRound, nextRound } from '../../run/quick-check.ts';
  import { holdsWork } from '../../store/run-file.ts';
  import { placeOf, type Run } from '../../store/run.ts';
  import { activeRuns } from '../active-runs.svelte.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import ServiceKeys from '../models/ServiceKeys.svelte';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { activeExperiments, startExperiment } from './active-experiments.svelte.ts';
  import { heldSecrets } from '../known-secrets.ts';
  import BudgetField from './BudgetField.svelte';
  import Playing from './Playing.svelte';
  import Problems from './Problems.svelte';

  /** Shows an experiment's queue with Stop, or else how the experiment stands and the way to go on. */
  const { id, all, quick }: { id: string; all: ShownRun[]; quick: boolean } = $props();

  const queue = $derived(activeExperiments.get(id));
  const runs = $derived(all.flatMap(({ run }) => run ?? []));
  const round = $derived(lastRound(runs));
  const current = $derived(all.filter(({ run }) => !quick || (run && round.includes(run))));
  const planned = $derived(current.reduce((sum, shown) => sum + shown.planned, 0));
  const open = $derived(current.reduce((sum, shown) => sum + shown.open, 0));
  const errors = $derived(
    current.flatMap(({ results }) => results).filter(({ status }) => status === 'error').length,
  );
  const unfinished = $derived(current.flatMap(({ run, open }) => (run && open > 0 ? run : [])));

  const nameOf = ({ config }: Run): string => config.name ?? config.model.spec;
  const cutOff = $derived(
    unfinished.find((run) => placeOf(run)?.playing && !activeRuns.get(run.id)?.state.active),
  );
  const recorded = $derived(
    unfinished.flatMap((run) => {
      const error = placeOf(run)?.problem;
      return error ? { who: nameOf(run), error } : [];
    }),
  );
  const problems = $derived(queue?.problems.length ? queue.problems : recorded);

  let accesses = $derived(queue?.start.accesses ?? untrack(() => accessesOf(runs, heldSecrets)));
  let minutes = $derived(queue?.start.minutes ?? 10);
  const needed = $derived((quick ? round : unfinished).map(entrantOf));

  const isOnServer = ({ spec }: ModelChoice): boolean =>
    Object.entries(BACKENDS).some(([name, { place }]) => place === 'server' && spec.startsWith(`${name}:`));
  const hasPlayed = (entrants: number[]): boolean =>
    all.some(({ run, results }) => run && entrants.includes(entrantOf(run)) && results.some(holdsWork));

  function change(index: number, changes: Partial<Access>): void {
    accesses = accesses.map((access, at) => (at === index ? { ...access, ...changes } : access));
  }

  function goOn(event: Event): void {
    event.preventDefault();
    const findRuns = async (): Promise<Run[]> => (quick ? nextRound(await ownRunsOf(id)) : ownRunsOf(id));
    startExperiment(id, { findRuns, accesses, minutes: quick ? minutes : undefined });
  }
</script>

{#if queue?.active}
  <section class="card stack tight" aria-label="Progress">
    <Playing {queue} done={planned - open} {planned} />
  </section>
{:else if quick || open > 0}
  <form class="card stack" aria-label="Go on" onsubmit={goOn}>
    {#if open > 0}
      <div role="status">
        {#if cutOff}
          {#await isBeingPlayed(id) then isElsewhere}
            <p class="notice warn">
              {#if isElsewhere}
                <strong>Another tab is playing this.</strong> Reload to see how far it has got.
              {:else}
                <strong>It broke off</strong> while {nameOf(cutOff)} was playing, because the page was closed or
                reloaded.
              {/if}
            </p>
          {/await}
        {:else if recorded.length > 0}
          <p class="notice warn"><strong>It broke off</strong> with an error.</p>
        {/if}
        <p>
          <strong>{planned - open} of {planned} episodes are done.</strong>
          The rest go on from their last saved step{errors > 0
            ? `, including ${count(errors, 'episode')} that ended in an error`
            : ''}.
        </p>
      </div>
    {/if}
    <Problems {problems} />
    {#if accesses.length > 0}
      <details open={problems.length > 0}>
        <summary>Addresses, keys and model files</summary>
        <div class="stack">
          <p class="hint">
            An address can be corrected, and so can the name of a model that has played nothing. Keys and
            files are never stored with an experiment. One key serves all the models at its address.
          </p>
          {#each accesses as { role, name, entrants, choice, secrets, meant }, index (index)}
            {#if entrants.some((entrant) => needed.includes(entrant))}
              <fieldset class="stack tight">
                <legend>{name}</legend>
                <ModelPicker
                  bind:choice={() => choice, (choice) => change(index, { choice })}
                  bind:secrets={() => secrets, (secrets) => change(index, { secrets })}
                  fixed
                  anyAddress
                />
                {#if role === 'model' && isOnServer(choice) && !hasPlayed(entrants)}
                  {const { backend, model } = $derived(parseSpec(meant ?? choice.spec))}
                  <label class="field">
                    <span>Model name</span>
                    <input
                      required
                      autocapitalize="off"
                      spellcheck="false"
                      value={model}
                      onchange={({ currentTarget: { value } }) =>
                        change(index, { meant: value.trim() ? `${backend}:${value.trim()}` : undefined })}
                    />
                  </label>
                {/if}
              </fieldset>
            {/if}
          {/each}
        </div>
      </details>
    {/if}
    {#if unfinished[0]}
      <ServiceKeys
        manifests={manifestsOf(unfinished[0].config.packs)}
        options={unfinished[0].config.options}
      />
    {/if}
    <div class="last">
      <button class="primary">{quick ? 'Run more' : 'Resume'}</button>
      {#if quick}<BudgetField bind:minutes />{/if}
    </div>
  </form>
{/if}

<style>
  .notice {
    margin-bottom: 0.6rem;
  }
  details > div {
    margin-top: 0.5rem;
  }
  .last {
    display: flex;
    align-items: end;
    gap: 0.8rem;
  }
</style>
