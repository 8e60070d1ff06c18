<script lang="ts" module>
  import type { Received } from '../../../classroom/collect.ts';

  /** Names and grades are never stored. They last as long as the tab. */
  let received = $state.raw<Received[]>([]);
  /** The assignments for which the teacher has asked to run the students' code. */
  let withCode = $state.raw<string[]>([]);
</script>

<script lang="ts">
  import { carriesCode } from '../../../classroom/assignment.ts';
  import { collect } from '../../../classroom/collect.ts';
  import { sortHandIns } from '../../../classroom/gradebook.ts';
  import { count } from '../../../lib/words.ts';
  import FileDrop from '../../parts/FileDrop.svelte';
  import Heading from '../Heading.svelte';
  import { assignments } from '../memory.ts';
  import ClassTable from './ClassTable.svelte';

  let unread = $state.raw<string[]>([]);
  /** A hand-in carries its assignment, so its code runs unasked only if the teacher made that here. */
  let trusted = $state.raw(assignments('made').map(({ id }) => id));

  async function receive(files: File[]): Promise<void> {
    const collected = await collect(files);
    unread = [...new Set([...unread, ...collected.problems])];
    if (collected.received.length > 0) received = [...received, ...collected.received];
  }
</script>

<Heading title="Gradebook">each score comes from playing the student's moves again, here</Heading>

<FileDrop label="Choose hand-ins" folders {receive}>
  Drop the students' files here, or a zip or folder of them. Nothing is uploaded or stored.
</FileDrop>

{#await sortHandIns(received) then { sheets, problems }}
  {const all = $derived([...unread, ...problems])}
  {#if all.length > 0}
    <div class="notice warn" role="status">
      <strong>{count(all.length, 'file')} could not be read.</strong>
      <ul>
        {#each all as problem, index (index)}<li>{problem}</li>{/each}
      </ul>
    </div>
  {/if}
  {#if sheets.length > 1}
    <p class="notice warn">
      These files are for {sheets.length} different assignments, so each has a table of its own.
    </p>
  {/if}
  {#each sheets as sheet (sheet.id)}
    {#if carriesCode(sheet.assignment) && !trusted.includes(sheet.id)}
      <section class="card stack tight" aria-label={sheet.assignment.title}>
        <h2>{sheet.assignment.title}</h2>
        <p>
          This assignment was not made in this browser, and its tasks carry code of their own. Marking runs
          that code in a sandbox, and it decides the scores.
        </p>
        <div>
          <button class="primary" onclick={() => (trusted = [...trusted, sheet.id])}>
            Run the code and mark
          </button>
        </div>
      </section>
    {:else}
      <ClassTable
        {sheet}
        runsCode={withCode.includes(sheet.id)}
        onrun={() => (withCode = [...withCode, sheet.id])}
      />
    {/if}
  {/each}
  {#if sheets.length + all.length > 0}
    <div>
      <button onclick={() => ([received, unread, withCode] = [[], [], []])}>Start a new gradebook</button>
    </div>
  {/if}
{/await}
