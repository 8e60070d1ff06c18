<script lang="ts">
  import { onDestroy } from 'svelte';
  import { readQuestions } from '../../../classroom/own-tasks/database.ts';
  import { toPackFile, type Proof } from '../../../classroom/own-tasks/pack.ts';
  import { jobOf, type Exercise } from '../../../classroom/play.ts';
  import { count } from '../../../common/words.ts';
  import { InputError } from '../../../core/errors.ts';
  import { receiveFiles } from '../../../packs/receive.ts';
  import { safeName } from '../../../share/export/export.ts';
  import Problem from '../../parts/Problem.svelte';
  import { href } from '../../routes.ts';
  import Dialog from '../../share/Dialog.svelte';
  import { download } from '../../share/download.ts';
  import Heading from '../Heading.svelte';
  import { keep } from '../memory.ts';
  import PlayExercise from '../PlayExercise.svelte';
  import CsvDrop from './CsvDrop.svelte';
  import { blankQuestion, blankShellTask, buildTask, recallDraft, type PackDraft } from './draft.ts';
  import Tables from './Tables.svelte';
  import TaskCard from './TaskCard.svelte';

  type Fields = PackDraft['db' | 'os'][number];

  const KINDS = [
    ['db', 'Database: a CSV and questions'],
    ['os', 'Shell: a script and a check'],
  ] as const;
  const KEEP_AFTER_MS = 300;

  let draft = $state.raw(recallDraft());
  /** A check holds for a task's text and tables as they were, so any edit ends it. */
  let checks = $state.raw<{ fields: Fields; tables: unknown; proof?: Proof; error?: unknown }[]>([]);
  let removed = $state.raw<PackDraft>();
  let trying = $state.raw<Exercise>();
  let added = $state.raw<PackDraft>();
  let kept = $state(true);
  let busy = $state(false);
  let error = $state.raw<unknown>();

  const tasks: Fields[] = $derived(draft[draft.env]);
  const leaving = new AbortController();
  const isBlank = (fields: Fields): boolean => Object.values(fields).every((text) => !text.trim());
  const checkOf = (fields?: Fields): (typeof checks)[number] | undefined =>
    checks.findLast((check) => check.fields === fields && check.tables === draft.tables);

  $effect(() => {
    const latest = draft;
    const timer = setTimeout(() => (kept = keep('draft', latest)), KEEP_AFTER_MS);
    return () => clearTimeout(timer);
  });
  onDestroy(() => {
    leaving.abort();
    keep('draft', draft);
  });

  function change(changes: Partial<PackDraft>): void {
    [draft, removed] = [{ ...draft, ...changes }, undefined];
  }

  function setTasks(changed: Fields[]): void {
    change({ [draft.env]: changed });
  }

  function remove(index: number): void {
    const before = draft;
    setTasks(tasks.toSpliced(index, 1));
    removed = before;
  }

  async function work(action: () => Promise<unknown>): Promise<void> {
    [busy, error] = [true, undefined];
    await action().catch((thrown: unknown) => (error = thrown));
    busy = false;
  }

  async function check(index: number): Promise<Proof | undefined> {
    const [fields, { tables }] = [tasks[index] as Fields, draft];
    const outcome: Pick<(typeof checks)[number], 'proof' | 'error'> = await buildTask(
      draft,
      index,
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
    if (proof) trying = { job: await jobOf(draft.id, draft.env, proof.task, 'text'), seed: 0, settings: {} };
  }

  /** Checks every task, and adds the pack to this browser's own. */
  async function build(): Promise<File> {
    const [id, built, failed] = [draft.id.trim(), [] as Proof[], [] as number[]];
    if (!id) throw new InputError('Give the pack a name.');
    for (const [index, fields] of tasks.entries()) {
      if (isBlank(fields)) continue;
      const proof = await check(index);
      if (proof) built.push(proof);
      else failed.push(index + 1);
    }
    if (failed.length > 0) throw new InputError(`See what is wrong with task ${failed.join(', ')} above.`);
    if (built.length === 0) throw new InputError('Write at least one task.');
    const pack = toPackFile({ id, env: draft.env, protocol: 'text', tasks: built.map(({ task }) => task) });
    const file = new File([JSON.stringify(pack)], `${safeName(id)}.json`, { type: 'application/json' });
    await receiveFiles([file]);
    added = draft;
    return file;
  }

  async function exportPack(): Promise<void> {
    const file = await build();
    download({ name: file.name, type: file.type, parts: [file] });
  }
</script>

<div class="narrow stack">
  <Heading title="Write your own tasks">your draft stays in this browser</Heading>
  {#if !kept}<p class="notice warn">
      This draft cannot be stored. Export the pack before you close the page.
    </p>{/if}
  <div class="row tight" role="group" aria-label="Kind of task">
    {#each KINDS as [env, label] (env)}
      <button class="tab" disabled={busy} aria-pressed={draft.env === env} onclick={() => change({ env })}>
        {label}
      </button>
    {/each}
  </div>

  {#if draft.env === 'db'}
    <Tables tables={draft.tables} onchange={(tables) => change({ tables })} />
  {:else}
    <p class="hint">
      Every script starts in /home/work. They run in an imitation of bash inside this page, which has the
      usual file and text commands, but no users, processes or Python.
    </p>
  {/if}

  {#each tasks as fields, index (index)}
    <TaskCard
      env={draft.env}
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
    <button onclick={() => setTasks([...tasks, draft.env === 'db' ? blankQuestion() : blankShellTask()])}>
      Add a task
    </button>
    {#if removed}<button onclick={() => removed && change(removed)}>Bring back the removed task</button>{/if}
  </div>
  {#if draft.env === 'db'}
    <CsvDrop
      label="Add questions from a file"
      read={(...file) => setTasks([...tasks.filter((fields) => !isBlank(fields)), ...readQuestions(...file)])}
    >
      Or drop a CSV with the columns question, and answer or sql.
    </CsvDrop>
  {/if}

  <section class="card stack">
    <label class="field">
      <span>
        Name of the pack <span class="hint">it replaces an earlier pack of yours with this name</span>
      </span>
      <input bind:value={() => draft.id, (id) => change({ id })} />
    </label>
    <Problem {error} />
    <div class="row">
      <button class="primary" disabled={busy} onclick={() => work(build)}>Add it to my packs</button>
      <button disabled={busy} onclick={() => work(exportPack)}>Export the pack</button>
    </div>
    {#if added === draft}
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
