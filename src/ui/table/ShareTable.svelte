<script lang="ts">
  import type { Table, TableSpec } from '../../report/table.ts';
  import { toMarkdown } from '../../report/table/markdown.ts';
  import type { Part } from '../../report/versions.ts';
  import { safeName } from '../../share/export/export.ts';
  import { tableAsHtml } from '../../share/export/table-html.ts';
  import Problem from '../parts/Problem.svelte';
  import Dialog from '../share/Dialog.svelte';
  import { download } from '../share/download.ts';
  import TableLink from '../share/TableLink.svelte';
  import { drawCard } from './card.ts';

  const { table, spec, groups }: { table: Table; spec: TableSpec; groups: Part[][] } = $props();

  const FORMATS = [
    {
      label: 'Markdown',
      hint: 'For an issue, a pull request or a README.',
      ending: 'md',
      type: 'text/markdown',
      make: toMarkdown,
    },
    { label: 'PNG card', hint: 'A picture to post.', ending: 'png', type: 'image/png', make: drawCard },
    {
      label: 'HTML file',
      hint: 'The table and its charts in one file, which opens offline.',
      ending: 'html',
      type: 'text/html',
      make: tableAsHtml,
    },
  ];

  let open = $state(false);
  let linked = $state(false);
  let copied = $state(false);
  let error = $state.raw<unknown>();

  async function save({ ending, type, make }: (typeof FORMATS)[number]): Promise<void> {
    download({ name: `${safeName(table.title).slice(0, 60)}.${ending}`, type, parts: [await make(table)] });
  }

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(toMarkdown(table));
    copied = true;
  }

  const showing = (thrown: unknown): void => void (error = thrown);
</script>

<button onclick={() => (open = true)}>Share the table</button>

{#if open}
  <Dialog
    title="Share the table"
    onclose={() => ([open, linked, copied, error] = [false, false, false, undefined])}
  >
    <div class="formats">
      {#each FORMATS as format (format.label)}
        <button onclick={() => save(format).catch(showing)}>{format.label}</button>
        <p class="hint">
          {format.hint}
          {#if format.make === toMarkdown}
            <button class="quiet" onclick={() => copy().catch(showing)}>
              {copied ? 'Copied' : 'Copy it'}
            </button>
          {/if}
        </p>
      {/each}
      <button onclick={() => (linked = true)}>Link</button>
      <p class="hint">Whoever opens it gets the table, and can verify it.</p>
    </div>
    {#if linked}<TableLink {spec} {groups} />{/if}
    <Problem {error} />
  </Dialog>
{/if}
