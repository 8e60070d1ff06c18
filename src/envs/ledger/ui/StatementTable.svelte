<script lang="ts">
  import type { StatementScene } from '../scene.ts';
  import type { Row } from '../task.ts';

  interface Props {
    statement: StatementScene;
    /** Puts the start of an entry in the editor. */
    start?: (text: string) => void;
  }

  const { statement, start }: Props = $props();

  const { path, account, currency, rows, spare, closing, to, hiddenUntil } = $derived(statement);
  const posted = $derived(rows.filter(({ pending }) => !pending));
  const matched = $derived(posted.filter(({ id }) => id).length);

  const entryFor = ({ date, text, amount }: Row): string =>
    `${date} * ${JSON.stringify(text)}\n  ${account}  ${amount} ${currency}\n  `;
</script>

<div class="stack tight">
  <div class="row tight">
    <h3>{path}</h3>
    {#if hiddenUntil}<span class="hint">Which rows have an entry is hidden until {hiddenUntil}.</span>{:else}
      <span class={['badge', matched === posted.length ? 'good' : 'warn']}>
        {matched} of {posted.length} rows matched
      </span>{/if}
    {#if spare.length > 0}<span class="badge warn">no row for {spare.join(', ')}</span>{/if}
  </div>
  <table aria-label={path}>
    <thead>
      <tr><th>Date</th><th>Description</th><th class="number">{currency}</th><th>Entry</th></tr>
    </thead>
    <tbody>
      {#each rows as row, index (index)}
        <tr class={{ open: !hiddenUntil && !row.id && !row.pending }}>
          <td>{row.date}</td>
          <td class="words">{row.text}</td>
          <td class="number">{row.amount}</td>
          <td>
            {#if row.id}<span class="matched">✓ {row.id}</span>
            {:else if row.pending}pending
            {:else if start}
              <button aria-label="Book {row.text}" onclick={() => start(entryFor(row))}>Book</button>
            {:else if !hiddenUntil}none{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="hint">{account} ends {to} at {closing} {currency}.</p>
</div>

<style>
  table {
    font-size: 0.8rem;
  }
  th,
  td {
    padding: 0.15rem 0.35rem;
    vertical-align: middle;
    white-space: nowrap;
  }
  .words {
    width: 100%;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  .open {
    background: var(--warn-soft);
  }
  .matched {
    color: var(--good);
  }
  button {
    min-height: 24px;
    padding: 0 0.4rem;
  }
</style>
