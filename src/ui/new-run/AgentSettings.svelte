<script lang="ts">
  import type { PackRef } from '../../store/run.ts';
  import NumberField from '../parts/NumberField.svelte';
  import type { Draft } from './draft.svelte.ts';
  import Instructions from './Instructions.svelte';
  import ParametersField from './ParametersField.svelte';

  const { draft, packs }: { draft: Draft; packs: PackRef[] } = $props();

  const PACK_RULE = "the pack's own";
  const FIRST_BUDGET = 2048;
  const { settings } = $derived(draft);
</script>

<p class="hint">Whatever you change is recorded in the run, and named beside its score.</p>
{#each packs as pack (pack.id)}<Instructions {draft} {pack} />{/each}

<div class="fields">
  <label class="field">
    <span>Worked example</span>
    <select bind:value={settings.example}>
      <option value={undefined}>{PACK_RULE}</option>
      <option value={true}>shown</option>
      <option value={false}>left out</option>
    </select>
  </label>
  <label class="field">
    <span>Long histories</span>
    <select bind:value={settings.history}>
      <option value={undefined}>{PACK_RULE}</option>
      <option value="paper">cut as in the paper</option>
      <option value="keep-task">cut, but keep the task</option>
      <option value="short">cut to fit 4,096 tokens</option>
      <option value="full">send everything</option>
    </select>
  </label>
  <NumberField
    label="Temperature"
    placeholder="0"
    min="0"
    max="2"
    step="any"
    bind:value={settings.temperature}
  />
  <NumberField label="Tokens per reply" placeholder={PACK_RULE} bind:value={settings.maxTokens} />
  <NumberField label="Steps per episode" placeholder={PACK_RULE} bind:value={settings.maxSteps} />
  <label class="field">
    <span>Thinking</span>
    <select
      bind:value={
        () => settings.thinkingBudget !== undefined,
        (on) => (settings.thinkingBudget = on ? FIRST_BUDGET : undefined)
      }
    >
      <option value={false}>off, where it can be</option>
      <option value={true}>on</option>
    </select>
  </label>
  {#if settings.thinkingBudget !== undefined}
    <NumberField
      label="Tokens for thinking"
      placeholder={String(FIRST_BUDGET)}
      bind:value={
        () => settings.thinkingBudget, (tokens) => (settings.thinkingBudget = tokens ?? FIRST_BUDGET)
      }
    />
  {/if}
</div>
<ParametersField bind:value={settings.parameters} />
