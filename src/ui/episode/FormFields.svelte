<script lang="ts">
  import type { Field } from './form-fields.ts';
  import { inWords } from './readable.ts';

  interface Props {
    fields: Field[];
    /** Holds each field's text, under the `prefix` and the field's name. */
    typed: Map<string, string>;
    prefix?: string;
    /** Puts a hint, which was written for a model, into a person's words. */
    reword?(hint: string): string;
  }

  /** Ctrl+Enter submits the form around the fields, and so does Enter in a field of one line. */
  const { fields, typed, prefix = '', reword = String }: Props = $props();

  const areMany = $derived(fields.length > 2);

  function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }, field: Field): void {
    if (event.key !== 'Enter' || event.isComposing || !(event.ctrlKey || event.metaKey || field.isOneLine))
      return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  function pick({ name, isList }: Field, list: HTMLSelectElement): void {
    const before = isList ? typed.get(prefix + name)?.trim() : '';
    typed.set(prefix + name, before ? `${before}\n${list.value}` : list.value);
    list.value = '';
  }
</script>

<div class={areMany ? 'fields' : 'stack tight'}>
  {#each fields as field (field.name)}
    {const { name, hint, choices, suggestions, numeric, required } = $derived(field)}
    {const read = (): string => typed.get(prefix + name) || (required ? (choices?.[0] ?? '') : '')}
    {const write = (text: string): void => void typed.set(prefix + name, text)}
    <div class="stack tight">
      <label class="field">
        <span>{inWords(name)} <span class="hint">{reword(hint)}</span></span>
        {#if choices}
          <select bind:value={read, write}>
            {#if !required}<option value="">(none)</option>{/if}
            {#each choices as choice (choice)}<option value={choice}>
                {choice === 'null' ? '(none)' : choice.replaceAll('_', ' ')}
              </option>{/each}
          </select>
        {:else if numeric}
          <input inputmode="decimal" bind:value={read, write} />
        {:else}
          <textarea
            rows={areMany ? 1 : 2}
            spellcheck="false"
            autocapitalize="off"
            bind:value={read, write}
            onkeydown={(event) => submitOnEnter(event, field)}></textarea>
        {/if}
      </label>
      {#if suggestions?.size}
        <select
          class="hint"
          aria-label="Pick for {inWords(name)}"
          onchange={({ currentTarget }) => pick(field, currentTarget)}
        >
          <option value="">Pick from the open records…</option>
          {#each suggestions as [value, words] (value)}<option {value}>{words}</option>{/each}
        </select>
      {/if}
    </div>
  {/each}
</div>

<style>
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 14rem), 1fr));
    align-items: end;
    gap: 0.4rem 0.8rem;
  }
  .hint {
    overflow-wrap: anywhere;
  }
  textarea {
    field-sizing: content;
    max-height: 12rem;
  }
</style>
