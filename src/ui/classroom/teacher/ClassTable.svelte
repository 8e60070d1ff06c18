<script lang="ts" module>
  import type { HandIn } from '../../../classroom/files.ts';
  import type { Mark } from '../../../classroom/mark.ts';

  /** Caches each hand-in's marks, so that adding a late hand-in does not replay the whole class. */
  const [byMoves, byCode] = [new WeakMap<HandIn, Mark[]>(), new WeakMap<HandIn, Mark[]>()];
</script>

<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import {
    flagsOf,
    gradebookCsv,
    points,
    totalOf,
    versionNotesOf,
    type GradedStudent,
    type Sheet,
  } from '../../../classroom/gradebook.ts';
  import { markWork } from '../../../classroom/mark.ts';
  import { count } from '../../../lib/words.ts';
  import { messageOf } from '../../../core/errors.ts';
  import { mean } from '../../../core/statistics.ts';
  import { safeName } from '../../../share/export/export.ts';
  import Loading from '../../parts/Loading.svelte';
  import { download } from '../../share/download.ts';
  import { assignments, BUILD } from '../memory.ts';
  import StudentWork from './StudentWork.svelte';

  interface Props {
    sheet: Sheet;
    /** Whether the teacher has asked for the students' code to be run. */
    runsCode: boolean;
    onrun(): void;
  }

  const { sheet, runsCode, onrun }: Props = $props();

  const LANES = 3;
  /** More flagged hand-ins than this would push the table off the screen, so their list starts closed. */
  const FLAGS_SHOWN = 6;

  const { assignment } = $derived(sheet);
  const made = assignments('made');
  let students = $state.raw<GradedStudent[]>([]);
  let graded = $state(0);
  let opened = $state<{ student: number; task?: number }>();
  const flagged = $derived(students.filter((student) => flagsOf(student).length > 0));
  const shown = $derived(opened && students[opened.student]);

  async function grade({ assignment, students: all }: Sheet, signal: AbortSignal): Promise<void> {
    const [withCode, marked] = [runsCode, runsCode ? byCode : byMoves];
    const [rows, queue] = [[...all] as GradedStudent[], [...all.entries()]];
    let done = 0;
    [students, graded, opened] = [[...rows], done, undefined];
    async function lane(): Promise<void> {
      for (let next; (next = queue.shift());) {
        const [index, student] = next;
        try {
          const marks =
            marked.get(student.handIn) ??
            (await markWork(assignment, student.handIn, BUILD, signal, withCode));
          marked.set(student.handIn, marks);
          rows[index] = { ...student, marks };
        } catch (error) {
          rows[index] = { ...student, notes: [...student.notes, `Not graded. ${messageOf(error)}`] };
        }
        if (signal.aborted) return;
        [students, graded] = [[...rows], ++done];
      }
    }
    await Promise.all(Array.from({ length: LANES }, lane));
  }

  $effect(() => void grade(sheet, getAbortSignal()));

  function average(scoreOf: (student: GradedStudent) => number | undefined): number | string {
    const scores = students.flatMap((student) => scoreOf(student) ?? []);
    return scores.length > 0 ? points(mean(scores)) : '';
  }

  function scoreAt({ marks }: GradedStudent, task: number): number | undefined {
    const score = marks?.[task]?.score;
    return !marks || score === null ? undefined : (score ?? 0);
  }

  function save(): void {
    const parts = [gradebookCsv(assignment, students)];
    download({ name: `gradebook-${safeName(assignment.title)}.csv`, type: 'text/csv', parts });
  }
</script>

<section class="card stack" aria-label={assignment.title}>
  <div class="row spread">
    <div>
      <h2>{assignment.title}</h2>
      <p class="hint">{count(students.length, 'student')}. Choose a name or a score to see the work.</p>
    </div>
    <button class="primary" disabled={graded < students.length} onclick={save}>Download CSV</button>
  </div>
  {#if made.length > 0 && made.every(({ id }) => id !== sheet.id)}
    <p class="notice warn">
      This assignment is not one that was made in this browser. Check that its tasks are the ones you set.
    </p>
  {/if}
  {#if assignment.editable.includes('code')}
    <div class="notice row spread">
      {#if runsCode}
        <p>
          Each score above 0 comes from running the student's code again, in a sandbox. So will those of
          hand-ins that you add.
        </p>
      {:else}
        <p>
          These scores come from replaying the moves in each file. No student's code has run to show that it
          makes them.
        </p>
        <button onclick={onrun}>Run the code and mark again</button>
      {/if}
    </div>
  {/if}
  {#each versionNotesOf(students) as note (note)}<p class="notice">{note}</p>{/each}
  {#if graded < students.length}
    <Loading text="Replaying: {graded} of {students.length} are done" fraction={graded / students.length} />
  {/if}

  {#if flagged.length > 0}
    <details class="notice warn" open={flagged.length <= FLAGS_SHOWN}>
      <summary>Flags on {count(flagged.length, 'hand-in')}</summary>
      <ul aria-label="Flags">
        {#each flagged as student (student)}
          <li><strong>{student.handIn.name}.</strong> {flagsOf(student).join(' ')}</li>
        {/each}
      </ul>
    </details>
  {/if}

  <div class="scrolls">
    <table>
      <thead>
        <tr>
          <th scope="col">Name</th>
          <th scope="col">Total of {assignment.tasks.length}</th>
          {#each assignment.tasks as { id }, index (index)}<th scope="col">
              Task {index + 1}<br />{id}
            </th>{/each}
          {#if assignment.questions.length > 0}<th scope="col">Written answers</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each students as student, row (row)}
          {const { handIn, marks } = $derived(student)}
          <tr>
            <th scope="row">
              <button class="quiet name" onclick={() => (opened = { student: row })}>{handIn.name}</button>
              {#if flagsOf(student).length > 0}<span class="badge warn">flagged</span>{/if}
            </th>
            <td><strong>{totalOf(marks) ?? (marks ? 'open' : '')}</strong></td>
            {#each assignment.tasks.keys() as task (task)}
              {const score = $derived(marks?.[task]?.score)}
              <td>
                {#if score !== undefined}
                  <button class="quiet" onclick={() => (opened = { student: row, task })}>
                    <span class={['badge', score === 1 ? 'good' : score === 0 ? 'bad' : 'warn']}>
                      {score === null ? 'not graded' : points(score)}
                    </span>
                  </button>
                {:else if marks}
                  <span class="hint">not done</span>
                {/if}
              </td>
            {/each}
            {#if assignment.questions.length > 0}
              <td>
                {handIn.answers.filter((answer) => answer.trim()).length} of {assignment.questions.length}
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Class mean</th>
          <td>{average(({ marks }) => totalOf(marks))}</td>
          {#each assignment.tasks.keys() as task (task)}<td>
              {average((student) => scoreAt(student, task))}
            </td>{/each}
        </tr>
      </tfoot>
    </table>
  </div>
</section>

{#if opened && shown}
  <StudentWork {assignment} student={shown} task={opened.task} onclose={() => (opened = undefined)} />
{/if}

<style>
  th,
  td {
    padding-block: 0.25rem;
    vertical-align: middle;
  }
  thead th,
  td .hint {
    white-space: nowrap;
  }
  td button,
  button.name {
    margin-left: -0.6rem;
  }
  table button.name.quiet {
    color: var(--accent);
    font-weight: 600;
    text-align: left;
  }
  tr > :first-child {
    position: sticky;
    left: 0;
    background: var(--surface);
  }
  ul {
    padding-left: 1.2rem;
    overflow-wrap: anywhere;
  }
  tfoot {
    border-top: 2px solid var(--line);
  }
</style>
