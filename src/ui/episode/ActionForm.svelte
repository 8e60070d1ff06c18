<script lang="ts">
  import { check } from '../../core/check.ts';
  import type { PersonTurn } from '../../models/stand-ins/person.ts';
  import Problem from '../parts/Problem.svelte';
  import { fieldsOf, type Field } from './form-fields.ts';

  /** Without a turn, the world is still working on the last move. */
  const { turn }: { turn?: PersonTurn } = $props();

  const RAW: Field = {
    name: 'reply',
    hint: "Sent exactly as typed, and read as strictly as a model's reply.",
    required: true,
    numeric: false,
    read: String,
  };

  let tools = $state.raw<PersonTurn['tools']>([]);
  let chosen = $state<string>();
  let raw = $state(false);
  let typed = $state<Record<string, string>>({});
  let error = $state.raw<unknown>();

  $effect.pre(() => {
    if (turn) tools = turn.tools;
  });

  const tool = $derived(raw ? undefined : (tools.find(({ name }) => name === chosen) ?? tools[0]));
  const fields = $derived(tool ? fieldsOf(tool) : [RAW]);

  function submit(event?: Event): void {
    event?.preventDefault();
    if (!turn) return;
    const filled = fields.filter(({ name, required }) => required || typed[name]);
    const args = Object.fromEntries(
      filled.map(({ name, read, choices }) => [name, read(typed[name] ?? choices?.[0] ?? '')]),
    );
    try {
      if (tool) turn.play({ tool: tool.name, args: check(tool.parameters, args, tool.label) });
      else turn.type(typed.reply ?? '');
      [typed, error] = [{}, undefined];
    } catch (thrown) {
      error = thrown;
    }
  }

  function submitOnShortcut(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
  }
</script>

<form class="stack tight" aria-label="Your move" onsubmit={submit}>
  <div class="row tight" role="group" aria-label="Actions">
    {#each tools as { name, label } (name)}
      <button
        type="button"
        class="tab"
        aria-pressed={name === tool?.name}
        onclick={() => ([chosen, raw] = [name, false])}
      >
        {label}
      </button>
    {/each}
    <button type="button" class="tab" aria-pressed={raw} onclick={() => (raw = true)}>
      Write the reply yourself
    </button>
  </div>
  {#each fields as { name, hint, choices, numeric, required } (name)}
    <label class="field">
      <span>{name} <span class="hint">{hint}</span></span>
      {#if choices}
        <select bind:value={typed[name]}>
          {#if !required}<option value="">(none)</option>{/if}
          {#each choices as choice (choice)}<option>{choice}</option>{/each}
        </select>
      {:else if numeric}
        <input inputmode="decimal" bind:value={typed[name]} />
      {:else}
        <textarea
          rows="2"
          spellcheck="false"
          autocapitalize="off"
          bind:value={typed[name]}
          onkeydown={submitOnShortcut}></textarea>
      {/if}
    </label>
  {/each}
  <Problem {error} />
  <div class="row">
    <button class="primary" aria-disabled={!turn}>Send</button>
    <span class="hint">{turn ? 'or press Ctrl+Enter' : 'Working…'}</span>
  </div>
</form>
