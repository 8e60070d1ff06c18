<script lang="ts">
  import type { ViewProps } from '../../kit/view.ts';
  import { HISTORY_SHOWN } from './rules.ts';
  import { choiceCall, OPERATIONS } from './tools.ts';
  import { letterOf, type StepScene } from './scene.ts';

  const { scene, play, typed }: ViewProps<StepScene> = $props();

  const operation = $derived(typed?.get('operation') ?? 'CLICK');
  const value = $derived(typed?.get('value') ?? '');

  const { truth } = $derived(scene);

  function labelOf(nodes: string[]): string | undefined {
    return scene.rounds.flatMap(({ choices }) => choices).find(({ node }) => nodes.includes(node))?.label;
  }
</script>

<h3>Task: {scene.goal}</h3>
<p class="hint">A recording of {scene.website}, at step {scene.history.length + 1}. Nothing is clicked.</p>
{#if scene.history.length > 0}
  <ol class="hint" aria-label="Steps so far" start={Math.max(1, scene.history.length - HISTORY_SHOWN + 1)}>
    {#each scene.history.slice(-HISTORY_SHOWN) as step, index (index)}<li>{step}</li>{/each}
  </ol>
{/if}

{#if truth}
  <dl class="notice">
    <dt>Chosen</dt>
    <dd>
      {#if truth.prediction}<strong>{truth.prediction.action}</strong>
        <code>{labelOf([truth.prediction.node])}</code>{:else}Nothing{/if}
    </dd>
    <dt>Right</dt>
    <dd>
      <strong>{truth.action}</strong>
      <code>{labelOf(truth.right) ?? 'an element that was never offered'}</code>
    </dd>
  </dl>
{/if}

{#each scene.rounds as { excerpt, choices, pick }, round (round)}
  {const open = $derived(pick === undefined && play !== undefined)}
  <section class="stack tight" aria-label="Round {round + 1}">
    <div class="row tight">
      <strong>Round {round + 1}</strong>
      {#if pick === null}<span class="badge">none chosen</span>{/if}
    </div>
    {#if open}
      <div class="fields">
        <label class="field">
          <span>Operation</span>
          <select bind:value={() => operation, (name) => typed?.set('operation', name)}>
            {#each OPERATIONS as name (name)}<option>{name}</option>{/each}
          </select>
        </label>
        <label class="field">
          <span>Text or option</span><input
            disabled={operation === 'CLICK'}
            bind:value={() => value, (text) => typed?.set('value', text)}
          />
        </label>
      </div>
    {/if}
    {#each choices as { node, label }, index (index)}
      {const isRight = $derived(truth?.right.includes(node))}
      {#if open}
        <button
          class="candidate"
          onclick={() => play?.(choiceCall(letterOf(index), operation, operation === 'CLICK' ? '' : value))}
        >
          <strong>{letterOf(index)}</strong> <code>{label}</code>
        </button>
      {:else}
        <div class={['candidate', { picked: pick?.node === node }]}>
          <strong>{letterOf(index)}</strong>
          <code>{label}</code>
          {#if pick?.node === node}<span class={['badge', truth && !isRight ? 'bad' : 'accent']}>
              chosen
            </span>{/if}
          {#if isRight}<span class="badge good">right</span>{/if}
        </div>
      {/if}
    {/each}
    {#if open}<button onclick={() => play?.(choiceCall('A'))}>None of these</button>{/if}
    <details>
      <summary class="hint">The page as shown</summary>
      <pre>{excerpt}</pre>
    </details>
  </section>
{/each}

<style>
  h3 {
    font-size: 0.95rem;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.2rem 0.8rem;
    margin: 0;
  }
  dd {
    margin: 0;
  }
  .candidate {
    display: flex;
    align-items: baseline;
    gap: 0.5rem;
    padding: 0.25rem 0.6rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    text-align: left;
  }
  .picked {
    border-color: var(--accent);
  }
  code {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
