<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import type { HelperTurn } from '../../run/helper.ts';
  import { fieldsOf, rawField, readFields } from './form-fields.ts';
  import FormFields from './FormFields.svelte';

  /** Shows a person what a helper model would be asked, and takes their answer. */
  const { turn, typed = new SvelteMap() }: { turn: HelperTurn; typed?: Map<string, string> } = $props();

  const role = $derived(turn.role ?? 'host');
  const prefix = $derived(`${role} `);
  const fields = $derived(turn.schema ? fieldsOf(turn.schema) : [rawField('')]);

  function submit(event: Event): void {
    event.preventDefault();
    const textOf = (name: string): string | undefined => typed.get(prefix + name);
    turn.answer(turn.schema ? JSON.stringify(readFields(fields, textOf)) : (textOf('reply') ?? ''));
    for (const { name } of fields) typed.delete(prefix + name);
  }
</script>

<form class="stack tight" aria-label="Your answer as the {role}" onsubmit={submit}>
  <h3>You are the {role}</h3>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
  <div class="brief" role="region" aria-label="What the {role} knows" tabindex="0">
    {#each turn.messages as { content }, index (index)}<p>{content}</p>{/each}
  </div>
  <FormFields {fields} {typed} {prefix} />
  <div><button class="primary">Answer as the {role}</button></div>
</form>

<style>
  .brief {
    display: grid;
    gap: 0.5rem;
    max-height: 11rem;
    overflow: auto;
    font-size: 0.85rem;
    white-space: pre-wrap;
  }
  p:last-child {
    order: -1;
    font-weight: 600;
  }
</style>
