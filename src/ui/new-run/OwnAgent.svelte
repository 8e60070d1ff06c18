<script lang="ts">
  import { DESIGNS, type DesignName } from '../../agents/choice.ts';
  import { sourceOf } from '../../agents/sources.ts';
  import { InputError } from '../../core/errors.ts';
  import { complaintAbout } from '../../engines/module/compile.ts';
  import { decodeFile } from '../../lib/decode.ts';
  import { MAX_MODULE_LENGTH } from '../../lib/limits.ts';
  import CodeEditor from '../parts/CodeEditor.svelte';
  import FileDrop from '../parts/FileDrop.svelte';
  import { download } from '../share/download.ts';
  import type { Draft } from './draft.svelte.ts';
  import { ownAgents, type OwnAgent } from './own-agents.svelte.ts';

  const { draft }: { draft: Draft } = $props();

  ownAgents.catchUp();

  const agent = $derived(draft.ownAgent);
  let template = $state<DesignName>('react');
  let removed = $state.raw<OwnAgent>();

  /** The code is only parsed here. It first runs when a run starts. */
  const complaint = $derived(agent && complaintAbout({ name: agent.name, text: agent.code }));

  // Several forms may be open, and a choice in one must not change the others.
  $effect(() => {
    draft.ownName = agent?.name;
  });

  function add(added: OwnAgent): void {
    ownAgents.add(added);
    draft.ownName = ownAgents.chosen?.name;
  }

  async function receive(files: File[]): Promise<void> {
    for (const file of files) {
      if (file.size > MAX_MODULE_LENGTH)
        throw new InputError(
          `${file.name} is larger than ${MAX_MODULE_LENGTH / 1e6} MB, the limit for a module.`,
        );
      const { name, text } = await decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
      add({ name, code: text });
    }
  }
</script>

<div class="row">
  <label class="row tight start">
    Start from
    <select bind:value={template}>
      {#each Object.keys(DESIGNS) as name (name)}<option value={name}>{name}</option>{/each}
    </select>
  </label>
  <button type="button" onclick={() => add({ name: `my-${template}.js`, code: sourceOf(template) })}>
    Write a new agent
  </button>
</div>
<FileDrop label="Choose an agent" {receive}>Or drop the JavaScript module of an agent here.</FileDrop>

{#if agent}
  <div class="row tight" role="group" aria-label="Your agents">
    {#each ownAgents.all as { name } (name)}
      <button
        type="button"
        class="tab"
        aria-pressed={name === agent.name}
        onclick={() => ownAgents.choose((draft.ownName = name))}
      >
        {name}
      </button>
    {/each}
  </div>
  {#key agent.name}
    <CodeEditor
      label="Code of {agent.name}"
      code={agent.code}
      onchange={(code) => ownAgents.put({ name: agent.name, code })}
    />
  {/key}
  {#if complaint}<p class="notice warn" role="status">{complaint}</p>{/if}
  <div class="row spread">
    <p class="hint">
      It is kept in this browser. It runs in a sandbox when you start the run, and never sees your key.
    </p>
    <div class="row tight">
      <button
        type="button"
        class="quiet"
        onclick={() => download({ name: agent.name, type: 'text/javascript', parts: [agent.code] })}
      >
        Save as a file
      </button>
      <button type="button" class="quiet" onclick={() => ownAgents.remove((removed = agent))}>
        Delete
      </button>
    </div>
  </div>
  <details>
    <summary class="hint">What your function is given</summary>
    <ul class="hint">
      <li>
        <code>instructions</code>, <code>tools</code> and <code>observation</code>: the rules, the tools, and
        the task.
      </li>
      <li>
        <code>prompt</code>: the <code>messages</code> and <code>options</code> that Benchtop itself would send
        now.
      </li>
      <li>
        <code>await generate(messages, options)</code> asks the model, and gives <code>text</code> and
        <code>calls</code>.
      </li>
      <li>
        <code>await act(text)</code> or <code>act([&#123; tool, args &#125;])</code> takes a step. It gives
        the next
        <code>observation</code> and <code>prompt</code>, and <code>done</code> at the end.
      </li>
      <li><code>await read(reply)</code> gives the <code>calls</code> in a reply, without making them.</li>
    </ul>
  </details>
{/if}
{#if removed}
  {const gone = $derived(removed)}
  <p class="notice" role="status">
    {gone.name} is deleted.
    <button type="button" class="quiet" onclick={() => [add(gone), (removed = undefined)]}> Undo </button>
  </p>
{/if}

<style>
  .start {
    flex-wrap: nowrap;
    white-space: nowrap;
  }
</style>
