<script lang="ts">
  import { untrack } from 'svelte';
  import { openSandbox } from '../../../engines/sandbox/frame.ts';
  import type { ViewProps } from '../../kit/view.ts';
  import { messageOf } from '../../../core/errors.ts';
  import type { Showing } from './world/frame/mirror.ts';
  import code from './world/frame/mirror.ts?script';
  import type { LiveScene } from './scene.ts';
  import style from './world/sites/sites.css?raw';
  import { callOf, IMPOSSIBLE, type Command } from './tools.ts';

  const { scene, initial, steps, send, typed }: ViewProps<LiveScene> = $props();

  let port = $state.raw<MessagePort>();
  let problem = $state<string>();

  const answer = $derived(typed?.get('answer') ?? '');
  const playable = $derived(send !== undefined);

  function open(parent: HTMLElement): () => void {
    const opening = openSandbox({ code, given: { style }, title: 'The site', parent, forms: true });
    opening.then(
      (sandbox) => {
        sandbox.port.onmessage = ({ data }: MessageEvent<Command[]>) => give(...data);
        port = sandbox.port;
      },
      (error: unknown) => (problem = messageOf(error)),
    );
    return () =>
      void opening.then(
        ({ close }) => close(),
        () => undefined,
      );
  }

  function give(...commands: Command[]): void {
    for (const command of commands) send?.(callOf(command));
  }

  function pageBefore(): Showing['before'] {
    const scenes = [initial, ...steps.map(({ turn }) => turn.scene as LiveScene | undefined)].filter(Boolean);
    return scenes.at(-2)?.page;
  }

  function finish(event: Event): void {
    event.preventDefault();
    give({ tool: 'stop', answer: answer.trim() || 'done' });
  }

  const drawn = $derived(scene);
  $effect(() => {
    const still = playable || matchMedia('(prefers-reduced-motion: reduce)').matches;
    port?.postMessage({
      scene: drawn,
      before: still ? undefined : untrack(pageBefore),
      playable,
    } satisfies Showing);
  });
</script>

<h3>Task: {scene.goal}</h3>

<div class="window">
  <div class="chrome">
    {#if playable}
      <button class="quiet" aria-label="Back" onclick={() => give({ tool: 'go_back' })}>←</button>
    {/if}
    <code>{scene.site}.example{scene.route}</code>
    {#if scene.part[1] > 1 && !playable}<span class="badge">
        sees part {scene.part[0] + 1} of {scene.part[1]}
      </span>{/if}
  </div>
  {#if problem}<p class="notice bad">{problem}</p>{/if}
  <div class="site"><div {@attach open}></div></div>
</div>

<p class={['told', scene.deed?.failed ? 'notice warn' : 'hint']} aria-live="polite">
  {scene.deed?.told ??
    (playable ? 'Use the site. What you do is logged as actions.' : 'The site as the agent found it.')}
</p>

{#if playable}
  <form class="row tight" aria-label="Finish" onsubmit={finish}>
    <input
      aria-label="Answer"
      placeholder="Answer, if one is asked for"
      bind:value={() => answer, (text) => typed?.set('answer', text)}
    />
    <button class="primary">I am done</button>
    <button type="button" onclick={() => give({ tool: 'stop', answer: IMPOSSIBLE })}>
      It cannot be done
    </button>
  </form>
{/if}

<style>
  h3 {
    font-size: 0.95rem;
  }
  .window {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--field-line);
    border-radius: var(--radius);
  }
  .chrome {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.25rem 0.4rem;
    background: var(--sunken);
  }
  code {
    flex: 1;
    padding: 0.05rem 0.7rem;
    overflow: hidden;
    border-radius: 1rem;
    background: var(--surface);
    color: var(--muted);
    font-size: 0.78rem;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .site {
    position: relative;
    flex: 1;
    min-height: 17rem;
    background: white;
  }
  .site > div {
    position: absolute;
    inset: 0;
  }
  form input {
    flex: 1 1 9rem;
  }
</style>
