<script lang="ts">
  import type { Proof } from '../../../classroom/prove.ts';
  import type { Authoring } from '../../../envs/kit/authoring.ts';
  import Problem from '../../parts/Problem.svelte';

  interface Props {
    form: Authoring['fields'];
    number: number;
    fields: Record<string, string>;
    /** How its last check went. */
    checked?: { proof?: Proof; error?: unknown };
    busy: boolean;
    onedit(name: string, text: string): void;
    oncheck(): void;
    ontry(): void;
    onremove(): void;
  }

  const { form, number, fields, checked, busy, onedit, oncheck, ontry, onremove }: Props = $props();
</script>

<section class="card stack" aria-label="Task {number}">
  <div class="row spread">
    <h2>Task {number} <span class="hint">{fields.id}</span></h2>
    <button class="quiet" disabled={busy} onclick={onremove}>Remove</button>
  </div>
  <div class="grid">
    {#each form as { name, label, hint, sample } (name)}
      <label class="field">
        <span>{label} <span class="hint">{hint}</span></span>
        <textarea
          rows="2"
          spellcheck={name === 'request'}
          autocapitalize="off"
          placeholder={sample}
          bind:value={() => fields[name], (text) => onedit(name, text ?? '')}></textarea>
      </label>
    {/each}
  </div>
  <Problem error={checked?.error} />
  {#if checked?.proof}
    {const { solved, note, warnings } = $derived(checked.proof)}
    <p class={['notice', warnings.length > 0 ? 'warn' : solved && 'good']} role="status">
      {#if warnings.length > 0}<strong>{warnings.join(' ')}</strong>{/if}
      {note}
    </p>
  {/if}
  <div class="row">
    <button disabled={busy} onclick={oncheck}>Check it</button>
    <button disabled={busy} onclick={ontry}>Try it yourself</button>
  </div>
</section>

<style>
  .grid {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 20rem), 1fr));
    align-items: end;
    gap: 0.8rem;
  }
  .field:first-child {
    grid-column: 1 / -1;
  }
  textarea {
    min-height: 3.4rem;
    field-sizing: content;
  }
</style>
