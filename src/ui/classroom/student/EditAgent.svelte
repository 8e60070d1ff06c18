<script lang="ts">
  import { DESIGNS } from '../../../agents/choice.ts';
  import type { Editable } from '../../../classroom/assignment.ts';
  import { usesCode, type Edits } from '../../../classroom/edits.ts';
  import { instructionsKey, PROTOCOL_NAMES } from '../../../core/settings.ts';
  import { envOf, type Job } from '../../../run/job.ts';
  import NumberField from '../../parts/NumberField.svelte';
  import Problem from '../../parts/Problem.svelte';
  import type { Sitting } from '../sitting.svelte.ts';

  interface Props {
    job: Job;
    editable: Editable[];
    hasModel: boolean;
    edits: Edits;
    /** The latest play of the agent. */
    run?: Sitting;
  }

  let { job, editable, hasModel, run, edits = $bindable() }: Props = $props();

  const design = $derived(edits.design ?? 'react');

  const rules = $derived(job.environment.rules(job.task));
  const briefs = $derived(editable.includes('instructions') ? Object.entries(rules.briefs) : []);

  function write(key: string, text: string | undefined): void {
    const others = Object.entries(edits.instructions ?? {}).filter(([name]) => name !== key);
    edits.instructions = Object.fromEntries(text === undefined ? others : [...others, [key, text]]);
  }
</script>

{#if editable.includes('design')}
  <label class="field">
    <span>Design</span>
    <select bind:value={() => design, (name) => (edits.design = name)}>
      {#each Object.keys(DESIGNS) as name (name)}<option value={name}>{name}</option>{/each}
      {#if editable.includes('code')}<option value="own">Your own code</option>{/if}
    </select>
    {#if design !== 'own'}
      <span class="hint">
        {DESIGNS[design]}
        {design === 'reflect' ? 'Here, each attempt is a trial.' : ''}
      </span>
    {/if}
  </label>
{/if}
{#if usesCode(editable, edits)}
  {#await import('../AgentCode.svelte') then { default: AgentCode }}
    <AgentCode
      {hasModel}
      {run}
      error={run?.error}
      bind:code={() => edits.code ?? '', (code) => (edits.code = code)}
    />
  {:catch error}
    <Problem {error} />
  {/await}
{/if}
{#each briefs as [conversation, brief] (conversation)}
  {const instructions = $derived(
    (design === 'act' && brief.instructionsWithoutThought) || brief.instructions,
  )}
  {const key = $derived(instructionsKey(envOf(job), conversation))}
  {const edited = $derived(edits.instructions?.[key])}
  <label class="field">
    <span>The model's instructions{briefs.length > 1 ? `: ${conversation}` : ''}</span>
    <textarea rows="6" bind:value={() => edited ?? instructions, (text) => write(key, text)}></textarea>
  </label>
  {#if edited !== undefined}
    <div>
      <button type="button" class="quiet" onclick={() => write(key, undefined)}>Restore the original</button>
    </div>
  {/if}
{/each}
{#if editable.includes('example')}
  <label class="choice">
    <input
      type="checkbox"
      bind:checked={() => edits.example ?? rules.example, (shown) => (edits.example = shown)}
    />
    Show the model a worked example
  </label>
{/if}
{#if editable.includes('temperature') || editable.includes('protocol')}
  <div class="fields">
    {#if editable.includes('temperature')}
      <NumberField
        label="Temperature"
        placeholder="0"
        min="0"
        max="2"
        step="any"
        bind:value={edits.temperature}
      />
    {/if}
    {#if editable.includes('protocol')}
      <label class="field">
        <span>How actions are written</span>
        <select bind:value={() => edits.protocol ?? job.protocol, (name) => (edits.protocol = name)}>
          {#each PROTOCOL_NAMES as name (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
    {/if}
  </div>
{/if}
