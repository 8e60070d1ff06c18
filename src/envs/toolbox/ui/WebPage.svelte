<script lang="ts">
  import { shorten } from '../../../lib/words.ts';
  import type { ViewProps } from '../../kit/view.ts';
  import type { ToolboxScene } from '../scene.ts';
  import { call } from '../tools.ts';
  import { refsOf, type Button, type Link } from '../world/web/page.ts';
  import Grid from './Grid.svelte';

  interface Props extends Pick<ViewProps<unknown>, 'play' | 'send' | 'tools' | 'typed'> {
    page: NonNullable<ToolboxScene['page']>;
    open: boolean;
  }

  const { page, open, play, send, tools, typed }: Props = $props();

  const refs = $derived(refsOf(page));

  const keyOf = (ref: string): string => `page ${page.url} ${ref}`;

  /** Each changed field is a step. They are sent with the button's press, so that the page never moves under a click. */
  function sendFields(): void {
    for (const [node, ref] of refs) {
      const text = typed?.get(keyOf(ref));
      if (node.type === 'field' && text !== undefined && text !== node.value)
        send?.(call('browser_type', { ref, text }));
      typed?.delete(keyOf(ref));
    }
  }

  /** The core set lacks `browser_enter`. There, Enter presses the button that that tool would press. */
  function enter(): void {
    const button = page.nodes.find((node) => node.type === 'button');
    if (!button) return;
    if (!tools?.some(({ name }) => name === 'browser_enter')) return follow(button);
    sendFields();
    play?.(call('browser_enter', {}));
  }

  function follow(node: Link | Button): void {
    if (node.type === 'button') sendFields();
    play?.(
      page.inBrowser
        ? call('browser_click', { ref: refs.get(node) ?? '' })
        : call('browser_visit_page', { url: node.url }),
    );
  }
</script>

<details {open}>
  <summary>
    <h3>{page.inBrowser ? 'Browser' : 'Page read'}</h3>
    <span class="hint">{shorten(page.url, 60)}</span>
  </summary>
  <div class="page stack tight">
    <p class="title">{page.title}</p>
    {#each page.nodes as node, index (`${page.url} ${index}`)}
      {const ref = $derived(refs.get(node) ?? '')}
      {#if node.type === 'table'}
        <Grid label="Table on the page" rows={node.rows} />
      {:else if node.type === 'field'}
        {const disabled = $derived(!play || !page.inBrowser)}
        {const read = (): string => typed?.get(keyOf(ref)) ?? node.value}
        {const write = (text: string): void => void typed?.set(keyOf(ref), text)}
        <label class="field">
          <span>{node.label}</span>
          {#if node.options}
            <select {disabled} bind:value={read, write}>
              {#each node.options as option (option)}<option>{option}</option>{/each}
            </select>
          {:else}
            <input {disabled} bind:value={read, write} onkeydown={({ key }) => key === 'Enter' && enter()} />
          {/if}
        </label>
      {:else if node.type === 'link' || node.type === 'button'}
        <p>
          {#if play}
            <button class={node.type} onclick={() => follow(node)}>{node.text}</button>
          {:else}
            <span class={node.type}>{node.text}</span>
          {/if}
          {#if page.inBrowser}<span class="hint">{ref}</span>{/if}
        </p>
      {:else}
        <p class={{ heading: node.type === 'heading' }}>{node.text}</p>
      {/if}
    {/each}
  </div>
</details>

<style>
  details {
    flex: none;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  summary {
    padding: 0.3rem 0.6rem;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
  h3 {
    display: inline;
  }
  .page {
    padding: 0.6rem 0.8rem;
  }
  .title {
    font-size: 1.15rem;
  }
  .title,
  .heading {
    font-weight: 600;
  }
  .field {
    max-width: 18rem;
  }
  .link {
    min-height: 1.6rem;
    padding: 0;
    border: 0;
    color: var(--accent);
    text-align: left;
    text-decoration: underline;
  }
  span.button {
    cursor: default;
  }
</style>
