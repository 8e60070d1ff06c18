<script lang="ts">
  import type { Proof } from '../../../classroom/own-tasks/pack.ts';
  import Problem from '../../parts/Problem.svelte';
  import type { PackDraft } from './draft.ts';

  interface Props {
    env: PackDraft['env'];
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

  const { env, number, fields, checked, busy, onedit, oncheck, ontry, onremove }: Props = $props();

  const FIELDS: Record<Props['env'], [name: string, label: string, hint: string, sample: string][]> = {
    db: [
      ['request', 'Question', 'or a change to make', 'Which pet is the oldest?'],
      [
        'sql',
        'SQL that solves it',
        'its result becomes the answer',
        'SELECT name FROM pets ORDER BY age DESC LIMIT 1',
      ],
      ['answer', 'Answer', 'if you give no SQL; one value a line', 'Biscuit'],
    ],
    os: [
      ['request', 'Task', 'what the agent is asked', 'Delete the .tmp files, and keep the others.'],
      ['setUp', 'Set-up script', 'bash that makes the files', 'touch a.tmp b.tmp notes.txt'],
      ['solution', 'Your solution', 'optional; proves that it can be done', 'rm *.tmp'],
      ['check', 'Check', 'bash that exits with 0 on success; $1 is the answer', '[ "$(ls)" = notes.txt ]'],
      ['answer', 'Answer', 'instead of a check, for a question', ''],
    ],
  };
</script>

<section class="card stack" aria-label="Task {number}">
  <div class="row spread">
    <h2>Task {number}</h2>
    <button class="quiet" disabled={busy} onclick={onremove}>Remove</button>
  </div>
  <div class="grid">
    {#each FIELDS[env] as [name, label, hint, sample] (name)}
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
  {#if checked?.proof}<p class={['notice', checked.proof.solved ? 'good' : 'warn']} role="status">
      {checked.proof.note}
    </p>{/if}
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
