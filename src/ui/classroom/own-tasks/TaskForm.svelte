<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { Fields } from '../../../envs/kit/authoring.ts';
  import { toPackFile } from '../../../envs/kit/pack-file.ts';
  import {
    DEFAULT_NAME,
    isBlank,
    toStored,
    withIds,
    writtenIn,
    type PackDraft,
  } from '../../../classroom/pack-draft.ts';
  import { buildTask, type Proof } from '../../../classroom/prove.ts';
  import { jobOf, type Exercise } from '../../../classroom/play.ts';
  import { count } from '../../../lib/words.ts';
  import { InputError } from '../../../core/errors.ts';
  import { sha256 } from '../../../lib/digest.ts';
  import { freePackId } from '../../../packs/names.ts';
  import { receiveDropped } from '../../../packs/receive.ts';
  import { safeName } from '../../../share/export/export.ts';
  import Problem from '../../parts/Problem.svelte';
  import { href } from '../../routes.ts';
  import Dialog from '../../share/Dialog.svelte';
  import { download } from '../../share/download.ts';
  import Heading from '../Heading.svelte';
  import { keep } from '../memory.ts';
  import PlayExercise from '../PlayExercise.svelte';
  import CsvDrop from './CsvDrop.svelte';
  import { blankTask, blankTasks, recallDraft, type Kind } from './draft.ts';
  import Tables from './Tables.svelte';
  import TaskCard from './TaskCard.svelte';

  const { kinds }: { kinds: Kind[] } = $props();

  const KEEP_AFTER_MS = 300;

  let draft = $state.raw(untrack(() => recallDraft(kinds)));
  /** A check holds for a task's text and tables as they were, so any edit ends it. */
  let checks = $state.raw<{ fields: Fields; tables: unknown; proof?: Proof; error?: unknown }[]>([]);
  let removed = $state.raw<{ before: PackDraft; what: string }>();
  /** While another pack has the draft's name: one that is free. */
  let clash = $state<string>();
  let asksToClear = $state(false);
  let trying = $state.raw<Exercise>();
  let added = $state.raw<PackDraft>();
  let sheetNotes = $state.raw<string[]>([]);
  let kept = $state(true);
  let busy = $state(false);
  let error = $state.raw<unknown>();

  const kind = $derived((kinds.find(({ env }) => env === draft.env) ?? kinds[0]) as Kind);
  const tasks = $derived(draft.tasks[kind.env] ?? []);
  const doubted = $derived(
    tasks.flatMap((fields, index) => (checkOf(fields)?.proof?.warnings.length ? index + 1 : [])),
  );
  const leaving = new AbortController();
  const checkOf = (fields?: Fields): (typeof checks)[number] | undefined =>
    checks.findLast((check) => check.fields === fields && check.tables === draft.tables);

  /** Only a draft that was changed here is written, so a page that is merely open undoes nothing. */
  let stored = untrack(() => draft);
  function store(): void {
    if (draft !== stored) kept = keep('draft', toStored((stored = draft)));
  }

  function follow({ key }: StorageEvent): void {
    if (key?.endsWith('.classroom.draft') && draft === stored && !busy) stored = draft = recallDraft(kinds);
  }

  $effect(() => {
    void draft;
    const timer = setTimeout(store, KEEP_AFTER_MS);
    return () => clearTimeout(timer);
  });
  onDestroy(() => {
    leaving.abort();
    store();
  });

  function change(changes: Partial<PackDraft>): void {
    [draft, removed, clash, asksToClear] = [withIds({ ...draft, ...changes }), undefined, undefined, false];
  }

  async function startAfresh(): Promise<void> {
    const before = draft;
    change({ id: await freePackId(DEFAULT_NAME), tasks: blankTasks(kinds) });
    removed = { before, what: 'the last pack' };
  }

  function setTasks(changed: Fields[]): void {
    change({ tasks: { ...draft.tasks, [kind.env]: changed } });
  }

  function remove(index: number): void {
    const before = draft;
    setTasks(tasks.toSpliced(index, 1));
    removed = { before, what: 'the removed task' };
  }

  async function work(action: () => Promise<unknown>): Promise<void> {
    [busy, error, clash] = [true, undefined, undefined];
    await action().catch((thrown: unknown) => (error = thrown));
    busy = false;
  }

  async function check(index: number): Promise<Proof | undefined> {
    const [fields, { tables }] = [tasks[index] as Fields, draft];
    const outcome: Pick<(typeof checks)[number], 'proof' | 'error'> = await buildTask(
      kind,
      { id: fields.id ?? '', fields, tables: tables.map(({ table }) => table) },
      leaving.signal,
    ).then(
      (proof) => ({ proof }),
      (thrown: unknown) => ({ error: thrown }),
    );
    checks = [...checks.filter((other) => other.fields !== fields), { fields, tables, ...outcome }];
    return outcome.proof;
  }

  async function tryTask(index: number): Promise<void> {
    const proof = await check(index);
    if (proof) trying = { job: await jobOf(draft.id, kind.env, proof.task, 'text'), seed: 0, settings: {} };
  }

  /** Checks every task, and gives the pack's file. */
  async function build(): Promise<File> {
    const [id, built, failed] = [draft.id.trim(), [] as Proof[], [] as number[]];
    if (!id) throw new InputError('Give the pack a name.');
    for (const [index, fields] of tasks.entries()) {
      if (isBlank(fields)) continue;
      const proof = checkOf(fields)?.proof ?? (await check(index));
      if (proof) built.push(proof);
      else failed.push(index + 1);
    }
    if (failed.length > 0) throw new InputError(`See what is wrong with task ${failed.join(', ')} above.`);
    if (built.length === 0) throw new InputError('Write at least one task.');
    const pack = { id, env: kind.env, protocol: 'text', tasks: built.map(({ task }) => task) } as const;
    return toPackFile(`${safeName(id)}.json`, pack);
  }

  /** Adds the pack to this browser's own, unless that would replace another which the teacher has not given up. */
  async function add(file: File, replace = false): Promise<void> {
    const id = draft.id.trim();
    const free = await freePackId(id, await sha256(new Uint8Array(await file.arrayBuffer())));
    if (free !== id && !replace) return void (clash = free);
    await receiveDropped([file], [], () => false);
    added = draft;
  }

  function addAs(id: string, replace = false): Promise<void> {
    change({ id });
    return work(async () => add(await build(), replace));
  }

  async function exportPack(): Promise<void> {
    const file = await build();
    download({ name: file.name, type: file.type, parts: [file] });
    await add(file);
  }
</script>

<svelte:window onpagehide={store} onstorage={follow} />

<div class="narrow stack">
  <Heading title="Write your own tasks">your draft stays in this browser</Heading>
  {#if !kept}<p class="notice warn">
      This draft cannot be stored. Export the pack before you close the page.
    </p>{/if}
  <div class="row tight" role="group" aria-label="Kind of task">
    {#each kinds as { env, label } (env)}
      <button class="tab" disabled={busy} aria-pressed={kind.env === env} onclick={() => change({ env })}>
        {label}
      </button>
    {/each}
  </div>

  {#if kind.readTable}
    <Tables
      tables={draft.tables}
      readTable={kind.readTable}
      nameTable={kind.nameTable}
      onchange={(tables) => change({ tables })}
    />
  {/if}
  {#if kind.hint}<p class="hint">{kind.hint}</p>{/if}

  {#each tasks as fields, index (index)}
    <TaskCard
      form={kind.fields}
      number={index + 1}
      {fields}
      checked={checkOf(fields)}
      {busy}
      onedit={(name, text) => setTasks(tasks.with(index, { ...fields, [name]: text }))}
      oncheck={() => work(() => check(index))}
      ontry={() => work(() => tryTask(index))}
      onremove={() => remove(index)}
    />
  {/each}
  <div class="row">
    <button onclick={() => setTasks([...tasks, blankTask(kind)])}> Add a task </button>
    {#if writtenIn(draft).length > 0}<button
        disabled={busy}
        onclick={() => (added === draft ? work(startAfresh) : (asksToClear = true))}
      >
        Start a new pack
      </button>{/if}
    {#if removed}<button onclick={() => removed && change(removed.before)}>
        Bring back {removed.what}
      </button>{/if}
  </div>
  {#if asksToClear}
    <div class="notice warn stack tight" role="alert">
      <p>
        This clears {count(writtenIn(draft).length, 'task')}. Any that you have not added to your packs or
        exported will be lost.
      </p>
      <div class="row">
        <button onclick={() => work(startAfresh)}>Clear the tasks</button>
        <button onclick={() => (asksToClear = false)}>Keep them</button>
      </div>
    </div>
  {/if}
  {#if kind.fromCsv}
    {const { label, hint, read } = $derived(kind.fromCsv)}
    <CsvDrop
      {label}
      read={async (...file) => {
        sheetNotes = [];
        const sheet = await read(...file);
        sheetNotes = sheet.notes;
        setTasks([...tasks.filter((fields) => !isBlank(fields)), ...sheet.tasks]);
      }}
    >
      {hint}
    </CsvDrop>
    {#each sheetNotes as note (note)}<p class="notice warn" role="status">{note}</p>{/each}
  {/if}

  <section class="card stack">
    <label class="field">
      <span>Name of the pack</span>
      <input disabled={busy} bind:value={() => draft.id, (id) => change({ id })} />
    </label>
    <Problem {error} />
    {#if clash}
      {const free = $derived(clash)}
      <div class="notice warn stack tight" role="alert">
        <p>
          You already have a different pack named {draft.id}. Links that you have given out stay as they are.
        </p>
        <div class="row">
          <button onclick={() => addAs(free)}>Keep both, and name this one {free}</button>
          <button onclick={() => addAs(draft.id, true)}>Replace it</button>
        </div>
      </div>
    {/if}
    <div class="row">
      <button class="primary" disabled={busy} onclick={() => addAs(draft.id)}>Add it to my packs</button>
      <button disabled={busy} onclick={() => work(exportPack)}>Export the pack</button>
    </div>
    {#if added === draft}
      {#if doubted.length > 0}
        <p class="notice warn" role="status">
          Read the warning on task {doubted.join(', ')} before you give this out.
        </p>
      {/if}
      <p class="notice good" role="status">
        {draft.id} is now among your packs, with {count(
          tasks.filter((fields) => !isBlank(fields)).length,
          'task',
        )}.
        <a href={href.newRun}>Run a model on it</a>, or
        <a href={href.classroom('assign')}>make an assignment</a>.
      </p>
    {/if}
  </section>
</div>

{#if trying}
  <Dialog title="Try your task" onclose={() => (trying = undefined)} --dialog-width="76rem">
    <PlayExercise exercise={trying} />
  </Dialog>
{/if}
