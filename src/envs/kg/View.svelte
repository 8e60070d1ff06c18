<script lang="ts">
  import type { ViewProps } from '../kit/view.ts';
  import { count } from '../../lib/words.ts';
  import { layOut } from './ui/layout.ts';
  import Moves from './ui/Moves.svelte';
  import type { KgScene, SceneNode } from './scene.ts';

  const { scene, outcome, play }: ViewProps<KgScene> = $props();

  // In rem. The row of entities is lower than the rows of variables.
  const [ENTITY_HEIGHT, VARIABLE_HEIGHT, GAP] = [2.2, 4.5, 1.3];
  const heightOf = (row: number): number => (row === 0 ? ENTITY_HEIGHT : VARIABLE_HEIGHT);
  const topOf = (row: number): number =>
    row === 0 ? 0 : ENTITY_HEIGHT + GAP + (row - 1) * (VARIABLE_HEIGHT + GAP);

  const nodes = $derived(layOut(scene.nodes));
  const height = $derived(Math.max(0, ...nodes.map(({ row }) => topOf(row) + heightOf(row))));
  const edges = $derived(
    nodes.flatMap((to) => nodes.filter(({ name }) => to.from.includes(name)).map((from) => ({ from, to }))),
  );

  // The newest node is shown. A click chooses another, until the next node is made.
  const newest = $derived(scene.nodes.at(-1)?.name);
  let picked = $derived(newest);
  const node = $derived(scene.nodes.find(({ name }) => name === picked));

  function describeMembers({ glimpse }: SceneNode): string {
    if (!glimpse) return 'cannot be evaluated';
    const { names, size = names.length } = glimpse;
    return glimpse.size === 0 ? 'no members' : names.join(', ') + (size > names.length ? ', …' : '');
  }

  function showNewest(frame: HTMLElement): void {
    if (newest) frame.scrollTop = frame.scrollHeight;
  }
</script>

<h3 class="question">{scene.question}</h3>

<div class="frame" {@attach showNewest}>
  <div class="graph" style:height="{height}rem">
    <svg viewBox="0 0 1 {height}" preserveAspectRatio="none" aria-hidden="true">
      {#each edges as { from, to } (`${from.name} ${to.name}`)}
        {const [start, end] = $derived([topOf(from.row) + heightOf(from.row), topOf(to.row)])}
        <path d="M{from.x} {start} V{end - GAP} C{from.x} {end} {to.x} {end - GAP} {to.x} {end}" />
      {/each}
    </svg>
    {#each nodes as each (each.name)}
      {const answered = $derived(each.name === scene.answer?.name)}
      <button
        class={[
          'node',
          {
            entity: !each.type,
            right: answered && outcome?.score === 1,
            wrong: answered && outcome?.score !== 1,
          },
        ]}
        style:left="{each.x * 100}%"
        style:top="{topOf(each.row)}rem"
        style:height="{heightOf(each.row)}rem"
        style:width="min({each.type ? 24 : 12}rem, {each.width * 100 - 2}%)"
        aria-pressed={each.name === picked}
        onclick={() => (picked = each.name)}
      >
        {#if each.type}
          <span class="hint">{each.via}</span>
          <span>
            <b>{each.name}</b>
            {#if each.glimpse?.size !== undefined}· {count(each.glimpse.size, 'member')}{/if}
            {#if answered}<b>· the answer</b>{/if}
          </span>
          <span class="members">{describeMembers(each)}</span>
        {:else}
          <span><b>{each.name}</b></span>
        {/if}
      </button>
    {/each}
  </div>
</div>

{#if play && node}
  <Moves isHard={scene.isHard} {node} nodes={scene.nodes} {play} />
{:else if node?.type}
  <p class="hint"><b>{node.name}</b> ({node.type}): {describeMembers(node)}</p>
{/if}
<p class="hint">
  A model sees no members.
  {#if scene.isHard}This graph is invented.{:else}Built-in data: <a href="https://www.geonames.org/">
      GeoNames
    </a> (CC BY 4.0), Unicode CLDR and countries-list.{/if}
</p>

<style>
  .question {
    white-space: pre-line;
    font-size: 1.05rem;
  }
  .frame {
    flex: 1;
    min-height: 6rem;
    padding: 3px;
    overflow: hidden auto;
  }
  .graph {
    position: relative;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 2px;
    vector-effect: non-scaling-stroke;
  }
  .node {
    position: absolute;
    flex-direction: column;
    gap: 0;
    padding: 0.1rem 0.5rem;
    translate: -50%;
    font-size: 0.85rem;
    line-height: 1.35;
  }
  .node span {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .node .hint {
    font: 0.75rem / 1.6 var(--mono);
  }
  .members {
    font-style: italic;
  }
  .entity {
    border-radius: 2rem;
    background: var(--accent-soft);
  }
  .node[aria-pressed='true'] {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .right {
    background: var(--good-soft);
  }
  .wrong {
    background: var(--bad-soft);
  }
</style>
