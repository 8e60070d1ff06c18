<script lang="ts">
  import { untrack } from 'svelte';
  import type { Episode } from '../../core/episode.ts';
  import { sameJson } from '../../core/json.ts';
  import type { Reply } from '../../core/message.ts';
  import { instructionsKey } from '../../core/settings.ts';
  import type { ModelChoice } from '../../models/backend.ts';
  import { isProgram, standInOf } from '../../agents/index.ts';
  import { manifestsOf } from '../../packs/manifests-of.ts';
  import { planRun } from '../../run/plan.ts';
  import { narrowTo } from '../../run/replay.ts';
  import type { Secrets } from '../../run/runner.ts';
  import type { Run } from '../../store/run.ts';
  import { activeRuns, type ActiveRun } from '../active-runs.svelte.ts';
  import { agentName } from '../../report/agent-name.ts';
  import ModelPicker from '../models/ModelPicker.svelte';
  import ServiceKeys from '../models/ServiceKeys.svelte';
  import Destination from '../new-run/Destination.svelte';
  import { draft } from '../new-run/draft.svelte.ts';
  import Loading from '../parts/Loading.svelte';
  import Problem from '../parts/Problem.svelte';
  import AgentCode from '../report/AgentCode.svelte';
  import { startFork } from '../start-fork.ts';

  interface Props {
    run: Run;
    episode: Episode;
    /** The index of the first step that is played anew. */
    step: number;
    onclose(): void;
  }

  const props: Props = $props();
  const { run, episode, step } = untrack(() => props);
  const { config } = run;
  const { text = '', calls } = episode.log.steps[step]?.reply ?? {};
  const conversation = episode.log.steps[step]?.prompt.conversation ?? 'main';
  const key = instructionsKey(episode.result.env, conversation);
  const earlier = activeRuns.get(run.id)?.secrets;

  const AGENTS = {
    person: 'I take over',
    ...(config.model.spec !== 'person' &&
      !config.imported &&
      !isProgram(config.model.spec) && { same: `${agentName(config)} goes on` }),
    other: `Another model goes on${config.agent ? `, as ${config.agent.name}` : ''}`,
    ...(config.model.spec !== 'reference' && { reference: 'The reference solver goes on' }),
  };

  let agent = $state<keyof typeof AGENTS>('person');
  let other = $state.raw<ModelChoice>(draft.choice);
  let secrets = $state.raw<Record<'same' | 'other' | 'helper', Secrets>>({
    same: earlier?.agent ?? {},
    other: draft.secrets,
    helper: earlier?.helper ?? {},
  });
  let reply = $state<Reply>({ text, calls });
  let original = $state<string>();
  let instructions = $derived(original);
  let sent = $state(false);
  let starting = $state.raw<ActiveRun>();
  let error = $state.raw<unknown>();

  const model = $derived(agent === 'same' ? config.model : agent === 'other' ? other : { spec: agent });
  const isModel = $derived(agent === 'same' || agent === 'other');
  const isEdited = $derived(!sameJson(reply, { text, calls }));

  planRun(narrowTo(config, episode)).then(
    ([job]) =>
      (original =
        config.settings.instructions?.[key] ??
        job?.environment.rules(job.task).briefs[conversation]?.instructions),
    (thrown: unknown) => (error = thrown),
  );

  function submit(event: Event): void {
    event.preventDefault();
    [sent, error] = [true, undefined];
    const edits =
      instructions && instructions !== original
        ? { instructions: { ...config.settings.instructions, [key]: instructions } }
        : {};
    const change = {
      model,
      agent: isModel ? config.agent : undefined,
      settings: { ...config.settings, ...edits },
      reply: isEdited ? $state.snapshot(reply) : undefined,
    };
    const given = {
      agent: agent === 'same' || agent === 'other' ? secrets[agent] : {},
      helper: secrets.helper,
    };
    startFork({ run, episode, step, change }, given, (active) => (starting = active)).catch(
      (thrown: unknown) => ([error, starting, sent] = [thrown, undefined, false]),
    );
  }
</script>

{#snippet secretsOf(choice: ModelChoice, name: 'same' | 'helper')}
  {#if !standInOf(choice.spec)}
    <ModelPicker
      {choice}
      bind:secrets={() => secrets[name], (given) => (secrets = { ...secrets, [name]: given })}
      fixed
    />
  {/if}
{/snippet}

<dialog
  class="card"
  aria-label="Fork at step {step + 1}"
  onclose={props.onclose}
  {@attach (dialog) => dialog.showModal()}
>
  <form class="stack" onsubmit={submit}>
    <div>
      <h2>Fork at step {step + 1}</h2>
      <p class="hint">
        The steps before it stay as they are. The fork is kept with this episode, and never counts in a score.
      </p>
    </div>
    <fieldset>
      <legend>Who plays from here</legend>
      {#each Object.entries(AGENTS) as [value, label] (value)}
        <label class="choice"><input type="radio" {value} bind:group={agent} />{label}</label>
      {/each}
    </fieldset>
    {#if agent === 'same'}
      {@render secretsOf(config.model, 'same')}
    {:else if agent === 'other'}
      <ModelPicker
        bind:choice={other}
        bind:secrets={() => secrets.other, (given) => (secrets = { ...secrets, other: given })}
      />
    {/if}
    {#if isModel}<AgentCode agent={config.agent} runsOn="Starting the fork" />{/if}
    {#if config.helper}{@render secretsOf(config.helper, 'helper')}{/if}
    <ServiceKeys manifests={manifestsOf([{ id: episode.result.pack }])} options={config.options} />

    <label class="field">
      <span>The reply at step {step + 1}</span>
      <textarea rows="5" bind:value={reply.text}></textarea>
      <span class="hint">
        {isEdited
          ? 'Your version is played first.'
          : 'Edit it to play your version first. Left as it is, this step is played anew.'}
      </span>
    </label>
    {#each reply.calls ?? [] as call, index (index)}
      <div class="fields">
        <label class="field"><span>Function {index + 1}</span><input bind:value={call.name} /></label>
        <label class="field arguments">
          <span>Its arguments</span><textarea rows="2" bind:value={call.arguments}></textarea>
        </label>
      </div>
    {/each}
    {#if original !== undefined}
      <details>
        <summary>Edit the prompt</summary>
        <textarea aria-label="Instructions" rows="7" bind:value={instructions}></textarea>
      </details>
    {/if}

    <Problem {error} />
    <Destination packs={[{ id: episode.result.pack }]} {model} />
    {#if starting}<Loading {...starting.state.loading ?? { text: 'Starting' }} />{/if}
    <div class="row">
      <button class="primary" disabled={sent}>Start the fork</button>
      <button type="button" onclick={() => [starting?.runner.stop(), props.onclose()]}>Cancel</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: min(42rem, 100% - 1.5rem);
    color: inherit;
  }
  dialog::backdrop {
    background: #0007;
  }
  .arguments {
    grid-column: 1 / -1;
  }
</style>
