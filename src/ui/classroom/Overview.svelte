<script lang="ts">
  import { LESSONS } from '../../../fixtures/lessons.ts';
  import FileDrop from '../parts/FileDrop.svelte';
  import { go, href } from '../routes.ts';
  import { assignments, lessonsDone } from './memory.ts';

  const TEACHING = [
    ['assign', 'Make an assignment', 'Choose tasks and questions, and get one link for the whole class.'],
    ['gradebook', 'Gradebook', 'Drop in the files that students hand in. Every score is checked by replay.'],
    ['write', 'Write your own tasks', 'Turn a spreadsheet or a shell script into a pack of tasks.'],
  ] as const;

  const [done, opened] = [lessonsDone(), assignments('opened')];

  async function open([file]: File[]): Promise<void> {
    if (!file) return;
    const { readAssignmentFile } = await import('../../classroom/files.ts');
    go(
      href.classroom(
        'assignment',
        await readAssignmentFile(file.name, new Uint8Array(await file.arrayBuffer())),
      ),
    );
  }
</script>

<svelte:head><title>Classroom · Benchtop</title></svelte:head>

<div>
  <h1>Classroom</h1>
  <p class="hint">
    Learn how agents work, how they fail, and how to design one. The lessons need no model, key or account.
  </p>
</div>

<h2>Lessons</h2>
<ol class="tiles">
  {#each LESSONS as { id, title, summary }, index (id)}
    <li class="card">
      <a href={href.classroom('lesson', id)}>{index + 1}. {title}</a>
      {#if done.includes(id)}<span class="badge good">done</span>{/if}
      <p class="hint">{summary}</p>
    </li>
  {/each}
</ol>

<h2>Your assignments</h2>
{#if opened.length > 0}
  <ul class="tiles">
    {#each opened as { id, title, token } (id)}
      <li class="card"><a href={href.classroom('assignment', token)}>{title}</a></li>
    {/each}
  </ul>
{/if}
<FileDrop label="Open an assignment file" receive={open}>
  Open the link that your teacher gave you. If you were given a file instead, drop it here.
</FileDrop>

<h2>For teachers</h2>
<ul class="tiles">
  {#each TEACHING as [page, title, summary] (page)}
    <li class="card">
      <a href={href.classroom(page)}>{title}</a>
      <p class="hint">{summary}</p>
    </li>
  {/each}
</ul>

<style>
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 20rem), 1fr));
    gap: 0.8rem;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
  }
  li:hover {
    border-color: var(--accent);
  }
  a {
    font-weight: 600;
  }
  a::after {
    content: '';
    position: absolute;
    inset: 0;
  }
</style>
