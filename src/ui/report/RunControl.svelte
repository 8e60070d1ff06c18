<script lang="ts">
  import { count, formatDuration } from '../../lib/words.ts';
  import { isProgram, standInOf } from '../../agents/index.ts';
  import { manifestsOf } from '../../packs/manifests-of.ts';
  import type { Secrets } from '../../run/runner.ts';
  import { activeRuns, startRun } from '../active-runs.svelte.ts';
  import HelperForm from '../episode/HelperForm.svelte';
  import ModelPicker from '../models/ModelPicker.svelte';
  import ServiceKeys from '../models/ServiceKeys.svelte';
  import Loading from '../parts/Loading.svelte';
  import NumberField from '../parts/NumberField.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import type { ShownRun } from '../shown-run.svelte.ts';
  import { ledToTask } from '../try-task.ts';

  /**
   * Shows a running run's progress with Stop, or an unfinished run with Resume. For a complete run it shows nothing.
   */
  const { shown, name }: { shown: ShownRun; name?: string } = $props();

  const { run, state: now, planned, open } = $derived(shown);
  const errors = $derived(shown.results.filter(({ status }) => status === 'error').length);
  const tokens = $derived(now ? now.spent.input + now.spent.output : 0);
  const prefix = $derived(name ? `${name}: ` : '');

  let agent: Secrets = $derived(activeRuns.get(shown.id)?.secrets.agent ?? {});
  let helper: Secrets = $derived(activeRuns.get(shown.id)?.secrets.helper ?? {});
  let model = $derived(run?.config.model);
  let helperModel = $derived(run?.config.helper);
  let tokenCap = $derived(run?.config.tokenCap);

  /** The address of the task that waits for the person who plays the run. */
  const ownTask = $derived.by(() => {
    const [live] = run?.config.model.spec === 'person' ? (now?.live.values() ?? []) : [];
    return live && href.episode(shown.id, live.episode.result);
  });

  $effect(() => {
    const runner = activeRuns.get(shown.id)?.runner;
    if (!ownTask || !runner || ledToTask.has(runner)) return;
    ledToTask.add(runner);
    location.replace(ownTask);
  });

  function resume(event: Event): void {
    event.preventDefault();
    if (!run || !model) return;
    startRun({ ...run, config: { ...run.config, model, helper: helperModel, tokenCap } }, { agent, helper });
  }
</script>

{#if run && now?.active}
  <section class="card stack tight" aria-label="{prefix}Progress">
    <div class="row spread">
      {#if now.phase === 'running'}
        <p>
          <strong>{prefix}{planned - open} of {planned} episodes</strong>
          <span class="hint">
            {[
              now.msLeft !== undefined && `about ${formatDuration(now.msLeft)} left`,
              tokens > 0 && count(tokens, 'token'),
              now.lanes < run.config.concurrency && `slowed to ${now.lanes} at once by a rate limit`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </p>
      {:else}
        <strong>{prefix}{now.phase === 'waiting' ? 'Waiting its turn' : 'Preparing'}</strong>
      {/if}
      <button onclick={() => activeRuns.get(shown.id)?.runner.stop()}>Stop</button>
    </div>
    {#if now.phase === 'running'}
      <progress aria-label="Episodes done" value={planned - open} max={planned}></progress>
    {:else if now.loading}
      <Loading {...now.loading} />
    {/if}
    {#if ownTask}<div><a class="button primary" href={ownTask}>Go to your task</a></div>{/if}
    <!-- The helper's form is here because a customer speaks first, before the episode has a page to open. -->
    {#if now.helperTurn}<HelperForm turn={now.helperTurn} />{/if}
  </section>
{:else if run && open > 0 && run.config.packs.length > 0 && !isProgram(run.config.model.spec)}
  <form class="card stack" aria-label="{prefix}Resume" onsubmit={resume}>
    <p>
      <strong>
        {prefix}{now?.phase === 'capped'
          ? 'Paused at the token cap.'
          : `${planned - open} of ${planned} episodes are done.`}
      </strong>
      Resuming plays the other {open}{errors > 0 ? `, including ${errors} that ended in an error` : ''}, each
      from its last saved step.
    </p>
    {#if run.config.agent?.code !== undefined}
      <p>It also runs this run's agent, {run.config.agent.name}, in a sandbox. Its code is shown below.</p>
    {/if}
    <Problem error={now?.error} />
    {#if model && !standInOf(model.spec)}
      <ModelPicker bind:choice={model} bind:secrets={agent} fixed anyDevice />
    {/if}
    {#if helperModel && !standInOf(helperModel.spec)}
      <ModelPicker bind:choice={helperModel} bind:secrets={helper} fixed anyDevice />
    {/if}
    <ServiceKeys manifests={manifestsOf(run.config.packs)} options={run.config.options} />
    {#if run.config.tokenCap}
      <div class="fields"><NumberField label="Token cap" placeholder="none" bind:value={tokenCap} /></div>
    {/if}
    <div><button class="primary">Resume</button></div>
  </form>
{/if}
