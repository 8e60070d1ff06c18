<script lang="ts">
  import type { Call } from '../../../core/tool.ts';
  import type { SceneNode } from '../scene.ts';
  import { FINAL_ANSWER, NONE } from '../tools/signatures.ts';

  /** What a person can do with the node that they have picked. */
  const {
    node,
    nodes,
    isHard,
    play,
  }: { node: SceneNode; nodes: SceneNode[]; isHard?: boolean; play: (call: Call) => void } = $props();

  const variable = $derived(node.name);
  const peers = $derived(
    nodes.filter((other) => other !== node && other.type !== undefined && other.type === node.type),
  );
</script>

{#snippet move(label: string, tool: string, args: object = { variable })}
  <button onclick={() => play({ tool, args })}>{label}</button>
{/snippet}

<div class="moves row tight" role="group" aria-label="Moves on {variable}">
  <strong>{variable}:</strong>
  {#each node.relations ?? [] as relation (relation)}
    {@render move(`Follow ${relation}`, 'get_neighbors', { variable, relation })}
  {:else}
    {@render move('List relations', 'get_relations')}
  {/each}
  {#if node.type}
    {#each node.attributes ?? [] as attribute (attribute)}
      {@render move(`Greatest ${attribute}`, 'argmax', { variable, attribute })}
      {@render move(`Least ${attribute}`, 'argmin', { variable, attribute })}
    {:else}
      {@render move('List attributes', 'get_attributes')}
    {/each}
    {#each peers as { name } (name)}
      {@render move(`Intersect with ${name}`, 'intersection', { variable1: variable, variable2: name })}
    {/each}
    {#if isHard}
      {@render move('There is no answer', FINAL_ANSWER, { variable: NONE })}
    {:else}
      {@render move('Count members', 'count')}
    {/if}
    {@render move(`Answer with ${variable}`, FINAL_ANSWER)}
  {/if}
</div>

<style>
  .moves {
    flex: none;
    max-height: 11rem;
    overflow: auto;
  }
  button {
    min-height: 1.8rem;
    padding-inline: 0.5rem;
    font-size: 0.8rem;
    overflow-wrap: anywhere;
  }
</style>
