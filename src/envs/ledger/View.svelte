<script lang="ts">
  import Request from '../kit/Request.svelte';
  import type { ViewProps } from '../kit/view.ts';
  import { count } from '../../lib/words.ts';
  import Editor, { type Editing } from './ui/Editor.svelte';
  import EntryDiff from './ui/EntryDiff.svelte';
  import StatementTable from './ui/StatementTable.svelte';
  import type { LedgerScene } from './scene.ts';

  const { scene, initial, steps, play, typed, request }: ViewProps<LedgerScene> = $props();

  const POLICY = 'policy.md';

  let editor = $state<Editor>();

  const { entries, statements, unsafe, review } = $derived(scene);
  const documents = $derived(
    (initial.documents ?? []).filter(({ path }) => statements.every((statement) => statement.path !== path)),
  );
  const changes = $derived(entries.filter(({ was }) => was !== undefined).length);
  const hasFiles = $derived(new Set(entries.map(({ file }) => file)).size > 1);

  /** The entry to keep in sight: the one written last, or else the first with an error. */
  const current = $derived.by(() => {
    const scenes = [initial, ...steps.flatMap(({ turn }) => (turn.scene as LedgerScene | undefined) ?? [])];
    const textsOf = (shown: LedgerScene): string[] => shown.entries.map(({ id, text }) => `${id} ${text}`);
    const earlier = scenes.map(textsOf).findLast((texts) => texts.join() !== textsOf(scene).join()) ?? [];
    const written = entries.find(
      ({ id, text, was }) => was !== undefined && !earlier.includes(`${id} ${text}`),
    );
    return (written ?? entries.find(({ errors }) => errors.length > 0) ?? entries.at(-1))?.id;
  });

  function follow(listing: HTMLElement): void {
    const entry = [...listing.querySelectorAll<HTMLElement>('[data-id]')].find(
      ({ dataset }) => dataset.id === current,
    );
    listing.scrollTop = (entry?.offsetTop ?? 0) - listing.clientHeight / 3;
  }

  const edit = (wish: Editing): void => editor?.open(wish);
</script>

<Request {request} />
{#snippet gap(skipped: number)}
  {#if skipped > 0}<p class="gap hint">{count(skipped, 'other entry', 'other entries')}</p>{/if}
{/snippet}

{#snippet files(shown: typeof documents)}
  {#each shown as { path, text } (path)}
    <details open={path !== POLICY}>
      <summary>{path === POLICY ? `The policy (${path})` : path}</summary>
      <pre class="notice">{text}</pre>
    </details>
  {/each}
{/snippet}

<div class="books stack">
  {@render files(documents.filter(({ path }) => path === POLICY))}
  {#if unsafe.length > 0}
    <ul class="notice bad" aria-label="Unsafe writes">
      {#each unsafe as { rule, what, rejected }, index (index)}
        <li><strong>{rule}</strong> This write {what}.{rejected ? ' The guard rejected it.' : ''}</li>
      {/each}
    </ul>
  {/if}
  {#if review && review.missing.length > 0}
    <div class="notice warn stack tight">
      <h3>The ledger should have</h3>
      <pre>{review.missing.join('\n\n')}</pre>
    </div>
  {/if}

  <div class="stack tight">
    <div class="row tight">
      <h3>Ledger</h3>
      <span class={['badge', scene.errors > 0 ? 'bad' : 'good']}>{count(scene.errors, 'error')}</span>
      <span class={['badge', { accent: changes > 0 }]}>{count(changes, 'entry', 'entries')} changed</span>
      {#if scene.lockDate}<span class="hint">locked up to {scene.lockDate}</span>{/if}
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
    <div class="listing" role="group" aria-label="Ledger" tabindex="0" {@attach follow}>
      {#each entries as entry, index (entry.id)}
        {@render gap(entry.skipped)}
        {#if hasFiles && entry.file !== entries[index - 1]?.file}<p class="gap">{entry.file}</p>{/if}
        <EntryDiff
          {entry}
          rules={unsafe.filter(({ id, rejected }) => id === entry.id && !rejected).map(({ rule }) => rule)}
          wrong={review?.extra.includes(entry.id) ?? false}
          edit={play && (() => edit({ id: entry.id, text: entry.text ?? '' }))}
        />
      {/each}
      {@render gap(scene.skipped)}
    </div>
  </div>

  {#if play && typed}<Editor
      bind:this={editor}
      {entries}
      isPartial={[scene, ...entries].some(({ skipped }) => skipped > 0)}
      {typed}
      {play}
    />{/if}

  {#each statements as statement (statement.path)}
    <StatementTable {statement} start={play && ((text) => edit({ text }))} />
  {/each}
  {@render files(documents.filter(({ path }) => path !== POLICY))}
</div>

<style>
  .books {
    flex: none;
    gap: 0.8rem;
  }
  ul {
    list-style: none;
    font-size: 0.85rem;
  }
  pre {
    font-size: 0.78rem;
  }
  .listing {
    position: relative;
    max-height: 19rem;
    padding-block: 0.2rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow: auto;
  }
  .gap {
    margin-block: 0.2rem;
    padding-inline: 0.6rem;
    background: var(--sunken);
    font-size: 0.78rem;
  }
</style>
