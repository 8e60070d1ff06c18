<script lang="ts">
  import { permissionLetters } from '../../engines/shell/modes.ts';
  import Request from '../kit/Request.svelte';
  import type { ViewProps } from '../kit/view.ts';
  import { count } from '../../lib/words.ts';
  import { callTo } from '../../core/tool.ts';
  import type { ChangedFile, OsScene } from './scene.ts';
  import { exchangesOf } from './ui/session.ts';
  import Terminal from './ui/Terminal.svelte';
  import { bashAction } from './tools.ts';

  const { scene, steps, send, typed, request }: ViewProps<OsScene> = $props();

  function describe({ kind, size, mode, earlierMode }: ChangedFile): string {
    const what = kind === 'file' ? count(size, 'byte') : kind;
    const before = earlierMode === undefined ? '' : `${permissionLetters(earlierMode)} → `;
    return `${what}, ${before}${permissionLetters(mode)}`;
  }
</script>

<Request {request} />
<Terminal
  exchanges={exchangesOf(steps)}
  {typed}
  onenter={send && ((script) => send(callTo(bashAction, { script })))}
/>
<p class="hint">
  The {scene.engine} engine.
  {send ? 'Type a command and press Enter; Alt+Enter adds a line.' : 'Output is shown as the agent saw it.'}
</p>

<h3>{scene.total === 0 ? 'No file has changed' : `${count(scene.total, 'file')} changed`}</h3>
{#if scene.total > 0}
  <ul>
    {#each scene.files as file (file.path)}
      <li>
        <code>{file.path}</code>
        {#if file.kind === 'removed'}
          <span class="badge bad">removed</span>
        {:else}
          <span class="hint">{describe(file)}</span>
        {/if}
      </li>
    {/each}
    {#if scene.total > scene.files.length}
      <li class="hint">and {scene.total - scene.files.length} more</li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    align-items: baseline;
    justify-content: space-between;
    padding: 0.2rem 0;
    border-top: 1px solid var(--line);
  }
</style>
