<script lang="ts">
  import type { Call } from '../../../core/tool.ts';
  import type { Card } from '../scene.ts';
  import { shortcutsOn, type Shortcut } from './shortcuts.ts';

  const { card, leads, play }: { card: Card; leads: Shortcut[]; play?: (call: Call) => void } = $props();

  const changed = $derived(card.fields.some(({ was }) => was !== undefined));
  const shortcuts = $derived([...leads, ...shortcutsOn(card)]);
</script>

<article class={['stack tight', { changed }]} aria-label={card.title}>
  <div class="row spread tight">
    <h4>{card.title}</h4>
    {#if changed}<span class="badge accent">changed</span>{/if}
  </div>
  <dl>
    {#each card.fields as { label, value, was } (label)}
      <dt>{label}</dt>
      <dd>
        {#if was}<del>{was}</del>{/if}
        {#if was === undefined}{value}{:else}<ins>{value || 'gone'}</ins>{/if}
      </dd>
    {/each}
  </dl>
  {#if play && shortcuts.length > 0}
    <div class="row tight">
      {#each shortcuts as { label, call } (label)}
        <button onclick={() => play(call)}>{label}</button>
      {/each}
    </div>
  {/if}
</article>

<style>
  article {
    padding: 0.55rem 0.7rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .changed {
    border-color: var(--accent);
  }
  h4,
  dl,
  dd {
    margin: 0;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.15rem 0.6rem;
    font-size: 0.82rem;
  }
  dt {
    color: var(--muted);
  }
  dd {
    overflow-wrap: anywhere;
  }
  del {
    display: block;
    color: var(--muted);
  }
  ins {
    background: var(--accent-soft);
    font-weight: 600;
    text-decoration: none;
  }
  button {
    min-height: 1.7rem;
    padding: 0 0.5rem;
    font-size: 0.8rem;
  }
</style>
