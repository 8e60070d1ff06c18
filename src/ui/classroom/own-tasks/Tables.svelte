<script lang="ts">
  import type { PackDraft } from '../../../classroom/pack-draft.ts';
  import { freeName } from '../../../lib/free-name.ts';
  import type { CsvChoices } from '../../../lib/csv/choices.ts';
  import type { Authoring } from '../../../envs/kit/authoring.ts';
  import { count, shorten } from '../../../lib/words.ts';
  import CsvDrop from './CsvDrop.svelte';

  interface Props {
    tables: PackDraft['tables'];
    readTable: NonNullable<Authoring['readTable']>;
    nameTable: Authoring['nameTable'];
    onchange(tables: PackDraft['tables']): void;
  }

  const { tables, readTable, nameTable, onchange }: Props = $props();

  const ROWS_SHOWN = 5;

  const without = (name: string): PackDraft['tables'] => tables.filter(({ table }) => table.name !== name);

  async function add(name: string, bytes: Uint8Array, choices: CsvChoices): Promise<void> {
    const read = await readTable(name, bytes, choices);
    onchange([...without(read.table.name), read]);
  }

  function rename(from: string, input: HTMLInputElement): void {
    const wanted = nameTable?.(input.value) ?? from;
    const name = freeName(wanted, (free) => without(from).some(({ table }) => table.name === free), '_');
    input.value = name;
    onchange(
      tables.map((read) => (read.table.name === from ? { ...read, table: { ...read.table, name } } : read)),
    );
  }
</script>

<section class="card stack">
  <h2>Tables</h2>
  {#each tables as { table: { name, columns, rows }, notes }, place (place)}
    <div class="stack tight">
      <div class="row spread">
        <label class="field">
          <span>
            Name in SQL
            <span class="hint">
              {count(rows.length, 'row')}{rows.length > ROWS_SHOWN ? `, the first ${ROWS_SHOWN} shown` : ''}
            </span>
          </span>
          <input
            value={name}
            readonly={!nameTable}
            spellcheck="false"
            autocapitalize="off"
            onchange={({ currentTarget }) => rename(name, currentTarget)}
          />
        </label>
        <button class="quiet" aria-label="Remove the table {name}" onclick={() => onchange(without(name))}>
          Remove
        </button>
      </div>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
      <div class="scrolls" role="region" aria-label="Table {name}" tabindex="0">
        <table>
          <thead>
            <tr>
              {#each columns as column (column.name)}<th scope="col">
                  {column.name} <span class="hint">{column.type}</span>
                </th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each rows.slice(0, ROWS_SHOWN) as row, index (index)}
              <tr>
                {#each row as cell, column (column)}<td class={{ hint: cell === null }}>
                    {shorten(cell ?? 'NULL', 60)}
                  </td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      {#if notes.length > 0}<p class="notice warn">{notes.join(' ')}</p>{/if}
    </div>
  {/each}
  <CsvDrop label="Choose CSV files" read={add}>
    Drop a CSV file, as your spreadsheet saved it. Each file becomes a table.
  </CsvDrop>
</section>

<style>
  th,
  td {
    padding-block: 0.2rem;
    white-space: nowrap;
  }
</style>
