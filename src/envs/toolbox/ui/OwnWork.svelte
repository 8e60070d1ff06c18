<script lang="ts">
  import { untrack } from 'svelte';
  import * as z from 'zod/mini';
  import type { CsvChoices } from '../../../lib/csv/choices.ts';
  import { encodingNotes } from '../../../lib/decode.ts';
  import { count } from '../../../lib/words.ts';
  import { InputError } from '../../../core/errors.ts';
  import {
    MAX_ATTACHED_BYTES,
    notesOnFiles,
    notesOnGrading,
    packOf,
    pathOf,
    toTasks,
    workIn,
    type OwnWork,
  } from '../own/own-tasks.ts';
  import { guessMapping, readTaskTable } from '../own/task-table.ts';
  import { MAX_PACK_BYTES } from '../../../lib/limits.ts';
  import { megabytes } from '../../../engines/files/limits.ts';
  import { chosenOn } from './chosen.svelte.ts';
  import ColumnMap from './ColumnMap.svelte';
  import type { OwnWorkProps } from '../../kit/forms.ts';

  const { widgets, CsvDrop, keep, shelf, run, save }: OwnWorkProps = $props();

  const LISTED = 30;
  const formSchema = z.object({
    isMany: z.boolean(),
    request: z.string(),
    reference: z.string(),
    name: z.string(),
    needsWeb: z.boolean(),
    exact: z.boolean(),
    mapping: z._default(z.record(z.string(), z.optional(z.string())), {}),
  });

  const form = untrack(() =>
    keep(formSchema, {
      isMany: false,
      request: '',
      reference: '',
      name: 'my-work',
      needsWeb: false,
      exact: false,
      mapping: {},
    }),
  );
  const { isMany, mapping } = $derived(form);
  const chosen = untrack(() => chosenOn(shelf));
  const { files, taskFile } = $derived(chosen);
  const table = $derived(taskFile?.table);
  let error = $state.raw<unknown>();

  const work = $derived.by((): OwnWork[] => {
    const { exact } = form;
    if (isMany)
      return (table ? workIn(table, mapping, files) : []).map((piece) =>
        exact ? { ...piece, exact } : piece,
      );
    const [request, reference] = [form.request.trim(), form.reference.trim() || undefined];
    return request ? [{ id: 'question', request, reference, exact, attachments: files }] : [];
  });

  // A complaint is about the form as it was, so any change ends it.
  $effect(() => {
    void [isMany, work];
    error = undefined;
  });

  function attach(added: File[]): Promise<void> {
    return chosen.changeFiles((had) => [
      ...new Map([...had, ...added].map((file) => [pathOf(file), file])).values(),
    ]);
  }

  async function readTasks(name: string, bytes: Uint8Array, choices: CsvChoices): Promise<void> {
    if (bytes.length > MAX_PACK_BYTES)
      throw new InputError(`${name} is larger than ${megabytes(MAX_PACK_BYTES)}, the limit for a task file.`);
    const read = await readTaskTable(name, bytes, choices);
    await chosen.setTaskFile({ table: read, notes: read.notes ?? (await encodingNotes(name, bytes)) });
    [form.mapping, form.name] = [guessMapping(read.columns), name];
  }

  async function finish(use: (pack: File) => void | Promise<void>): Promise<void> {
    error = undefined;
    try {
      if (work.length === 0)
        throw new InputError(
          isMany ? 'Choose a task file, and the column of its requests.' : 'Write the question first.',
        );
      await use(packOf(form.name.trim() || 'my-work', await toTasks(work, form.needsWeb)));
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<svelte:head><title>Your own work · Benchtop</title></svelte:head>

{#snippet warnings(notes: string[])}
  {#each notes as note (note)}<p class="notice warn file" role="status">{note}</p>{/each}
{/snippet}

<div class="narrow stack">
  <h1>Your own work</h1>
  <p>
    An agent does it with the toolbox, and a judge model or an exact check grades the answer. Your files stay
    in this browser, but what the agent reads of them goes to its model.
  </p>

  <section class="card stack">
    <div class="row tight" role="group" aria-label="Kind of work">
      <button class="tab" aria-pressed={!isMany} onclick={() => (form.isMany = false)}>One question</button>
      <button class="tab" aria-pressed={isMany} onclick={() => (form.isMany = true)}>A file of tasks</button>
    </div>
    {#if isMany}
      <CsvDrop label="Choose a task file" maxBytes={MAX_PACK_BYTES} read={readTasks}>
        JSON, JSON Lines, CSV or xlsx, with one task in each row. Its attachments go below.
      </CsvDrop>
      {@render warnings(taskFile?.notes ?? [])}
      {#if table}<ColumnMap columns={table.columns} {work} bind:mapping={form.mapping} />
        <div>
          <button class="quiet" onclick={() => chosen.setTaskFile()}>Remove the task file</button>
        </div>{/if}
      {const blank = $derived((table?.records.length ?? 0) - work.length)}
      {#if mapping.request && blank > 0}
        <p class="notice warn" role="status">Left out for having no request: {count(blank, 'row')}.</p>
      {/if}
    {:else}
      <label class="field">
        <span>Question</span><textarea rows="4" bind:value={form.request}></textarea>
      </label>
      <label class="field">
        <span>Right answer</span>
        <input bind:value={form.reference} />
        <span class="hint">
          Optional. Without it, the judge only checks the answer against what the tools showed.
        </span>
      </label>
    {/if}
  </section>

  <section class="card stack">
    <h2>Attachments</h2>
    <widgets.FileDrop label="Add files" folders receive={attach}>
      Documents, tables, archives, pictures, recordings or videos, up to {megabytes(MAX_ATTACHED_BYTES)} in all.
    </widgets.FileDrop>
    {@render warnings(chosen.unkept ? [`The chosen files will not survive a reload. ${chosen.unkept}`] : [])}
    {#if files.length > 0}
      <div class="row tight">
        {#each files.slice(0, LISTED) as file (file)}
          <button
            class="quiet file"
            aria-label="Remove {file.name}"
            onclick={() => chosen.changeFiles((had) => had.filter((other) => other !== file))}
          >
            {file.name} ×
          </button>
        {/each}
        {#if files.length > LISTED}<span class="hint">
            and {count(files.length - LISTED, 'more file')}
          </span>{/if}
      </div>
      {#await notesOnFiles(files) then notes}{@render warnings(notes.slice(0, LISTED))}{/await}
    {/if}
  </section>

  <section class="card stack">
    <fieldset>
      <legend>Who grades the answer</legend>
      <label class="choice">
        <input type="radio" name="grader" value={false} bind:group={form.exact} />
        <span>A judge <span class="hint">A second model, which allows for other wording.</span></span>
      </label>
      <label class="choice">
        <input type="radio" name="grader" value={true} bind:group={form.exact} />
        <span>
          An exact check
          <span class="hint">
            No second model. The answer must be the same, but for case, spaces and quotes. It may leave out a
            currency or a percent sign, but not have another unit.
          </span>
        </span>
      </label>
    </fieldset>
    {@render warnings(notesOnGrading(work))}
    <label class="choice">
      <input type="checkbox" bind:checked={form.needsWeb} />
      <span>
        This work needs the live web <span class="hint">A run without it then leaves the work unscored.</span>
      </span>
    </label>
    <label class="field"><span>Name of the pack</span><input bind:value={form.name} /></label>
    <widgets.Problem {error} />
    <div class="row">
      <button class="primary" onclick={() => finish(run)}>Set up the run</button>
      <button onclick={() => finish(save)}> Save as a pack file </button>
    </div>
  </section>
</div>

<style>
  .file {
    overflow-wrap: anywhere;
  }
  textarea {
    font: inherit;
  }
</style>
