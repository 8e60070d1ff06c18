<script lang="ts">
  import type { Field } from './form-fields.ts';

  /** `typed` holds each field's text, by name. Ctrl+Enter submits the form around them. */
  let { fields, typed = $bindable() }: { fields: Field[]; typed: Record<string, string> } = $props();

  function submitOnShortcut(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  }
</script>

{#each fields as { name, hint, choices, numeric, required } (name)}
  <label class="field">
    <span>{name} <span class="hint">{hint}</span></span>
    {#if choices}
      <select
        bind:value={
          () => typed[name] ?? (required ? choices[0] : ''), (choice) => (typed[name] = choice ?? '')
        }
      >
        {#if !required}<option value="">(none)</option>{/if}
        {#each choices as choice (choice)}<option value={choice}>
            {choice === 'null' ? '(none)' : choice}
          </option>{/each}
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

<style>
  .hint {
    overflow-wrap: anywhere;
  }
</style>
