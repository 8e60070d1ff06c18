<script lang="ts">
  import type { Snippet } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { check } from '../../core/check.ts';
  import { declareFunction } from '../../core/declare-function.ts';
  import type { Step } from '../../core/episode.ts';
  import { resultsOf } from '../../core/turns.ts';
  import { count } from '../../lib/words.ts';
  import Problem from '../parts/Problem.svelte';
  import { fieldsOf, rawField, readFields, refuseBlanks } from './form-fields.ts';
  import FormFields from './FormFields.svelte';
  import type { Moves } from './moves.svelte.ts';
  import { inWords } from './readable.ts';

  interface Props {
    moves: Moves;
    steps: Step[];
    /** The label of the button that gives up. */
    giveUp?: string;
    /** Goes beside that button. */
    children?: Snippet;
  }

  /** The moves that the world's view does not offer, and a reply written as a model writes it. */
  const { moves, steps, giveUp = 'Give up', children }: Props = $props();

  const RAW = rawField("Sent exactly as typed, and read as strictly as a model's reply.");
  /** With more tools than this, a list takes the place of their buttons. */
  const MOST_BUTTONS = 8;

  /** On a narrow screen the bar, which says how many steps are left, is far above. */
  const narrow = new MediaQuery('max-width: 52rem');

  let error = $state.raw<unknown>();

  const { typed, turn } = $derived(moves);
  const all = $derived(turn?.tools ?? []);
  const tools = $derived(all.filter(({ inView }) => !inView));
  const isRaw = $derived(Boolean(typed.get('form raw')));
  const tool = $derived(
    isRaw ? undefined : (tools.find(({ name }) => name === typed.get('form tool')) ?? tools[0]),
  );
  const fields = $derived(tool ? fieldsOf(declareFunction(tool).parameters, tool, resultsOf(steps)) : [RAW]);
  const prefix = $derived(`form ${tool?.name ?? ''} `);

  /** Names tools and fields as this form does. */
  function reword(text: string): string {
    return text.replace(/\b[a-z]+_\w+/g, (word) => {
      const label = fields.some(({ name }) => name === word)
        ? inWords(word)
        : all.find(({ name }) => name === word)?.label;
      return label ? `“${label}”` : word;
    });
  }

  function choose(name: string): void {
    typed.set('form tool', name).delete('form raw');
    error = undefined;
  }

  function submit(event: Event): void {
    event.preventDefault();
    const textOf = (name: string): string | undefined => typed.get(prefix + name);
    // A second Ctrl+Enter finds the fields emptied by the first.
    const last = moves.pending.at(-1);
    if (last && last.call?.tool === tool?.name && !fields.some(({ name }) => textOf(name))) return;
    try {
      refuseBlanks(fields, textOf, tool?.mayBeBlank);
      if (tool)
        moves.send({ tool: tool.name, args: check(tool.parameters, readFields(fields, textOf), tool.label) });
      else moves.type(textOf('reply') ?? '');
      for (const { name } of fields) typed.delete(prefix + name);
      error = undefined;
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

{#if turn}<form class="stack tight" aria-label="Your move" onsubmit={submit}>
    {#if tools.length > MOST_BUTTONS}
      <select aria-label="What to do" bind:value={() => tool?.name ?? '', choose}>
        {#if isRaw}<option value="">Choose what to do…</option>{/if}
        {#each tools as { name, label } (name)}<option value={name}>{label}</option>{/each}
      </select>
    {:else if tools.length > 0}
      <div class="row tight" role="group" aria-label="Actions">
        {#each tools as { name, label } (name)}
          <button type="button" class="tab" aria-pressed={name === tool?.name} onclick={() => choose(name)}>
            {label}
          </button>
        {/each}
      </div>
    {/if}
    {#if tool}
      <p class="hint">{reword(tool.description)}</p>
    {:else if isRaw}
      <details>
        <summary class="hint">How a model writes each move</summary>
        <pre>{all.map((each) => each.write(each.sample)).join('\n\n')}</pre>
      </details>
    {/if}
    {#if tool || isRaw}<FormFields {fields} {typed} {prefix} {reword} />{/if}
    <Problem error={error ?? moves.error} />
    <div class="bottom row spread tight">
      {#if tool || isRaw}
        <div class="row">
          <button class="primary">Send</button>
          {#if tools.length > 0}<span class="hint wide-only">or press Ctrl+Enter</span>{:else}<button
              type="button"
              class="quiet"
              onclick={() => choose('')}
            >
              Close
            </button>{/if}
        </div>
      {/if}
      {#if narrow.current && moves.left >= 0}<span class="hint">{count(moves.left, 'step')} left</span>{/if}
      <div class="row tight">
        <button type="button" class="tab" aria-pressed={isRaw} onclick={() => typed.set('form raw', 'yes')}>
          Write the reply yourself
        </button>
        <button type="button" class="quiet" onclick={() => moves.giveUp()}>{giveUp}</button>
        {@render children?.()}
      </div>
    </div>
  </form>{/if}

<style>
  /* A long form scrolls under it. The offset is the padding of the episode's footer. */
  .bottom {
    position: sticky;
    bottom: -0.7rem;
    margin-bottom: -0.4rem;
    padding-block: 0.2rem 0.4rem;
    background: var(--surface);
  }
  @media (max-width: 52rem) {
    .bottom {
      position: static;
    }
  }
</style>
