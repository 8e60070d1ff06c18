<script lang="ts">
  import { untrack } from 'svelte';
  import { suitsClass } from '../../../classroom/assignment.ts';
  import { jobOf } from '../../../classroom/play.ts';
  import { shorten } from '../../../lib/words.ts';
  import type { Task } from '../../../core/pack.ts';
  import { MANIFESTS } from '../../../envs/registry.ts';
  import { loadPack } from '../../../packs/load.ts';
  import type { PackRef } from '../../../store/run.ts';
  import Problem from '../../parts/Problem.svelte';
  import { href } from '../../routes.ts';
  import type { Form } from './form.ts';

  interface Props {
    tasks: Form['tasks'];
    own: PackRef[];
    seed: number;
  }

  let { tasks = $bindable(), own, seed = $bindable() }: Props = $props();

  const packs = $derived([
    ...MANIFESTS.map(({ id, title }) => ({ title, pack: { id } })),
    ...own.map((pack) => ({ title: `${pack.id} (your own)`, pack })),
  ]);
  let shown = $state(untrack(() => tasks.at(-1)?.pack) ?? MANIFESTS[0]?.id);
  const pack = $derived(packs.find(({ pack }) => pack.id === shown)?.pack);
  /** The built-in pack that was last found to be in two languages. */
  let bilingual = $state<string>();

  async function list(reference: PackRef): Promise<(Task & { position: number })[]> {
    const { env, protocol, tasks } = await loadPack(reference, seed);
    if (reference.id === shown && !reference.file && tasks.some(isInChinese)) bilingual = shown;
    const jobs = await Promise.all(tasks.map((task) => jobOf(reference.id, env, task, protocol)));
    return jobs.flatMap((job, position) => (suitsClass(job) ? [{ ...job.task, position }] : []));
  }

  const isInChinese = (task: Task): boolean => 'language' in task && task.language === 'zh';

  /** A pack in two languages swaps them between odd and even seeds. The seed stays above 0. */
  const swapLanguages = (): void => void (seed += seed % 2 === 1 ? 1 : -1);

  const isSame = (a: Form['tasks'][number], b: typeof a): boolean => a.pack === b.pack && a.id === b.id;

  function choose(task: Form['tasks'][number], chosen: boolean): void {
    tasks = [...tasks.filter((other) => !isSame(other, task)), ...(chosen ? [task] : [])];
  }
</script>

<label class="field">
  <span>Pack <span class="hint">or <a href={href.classroom('write')}>write your own tasks</a></span></span>
  <select bind:value={shown}>
    {#each packs as { title, pack } (pack.id)}<option value={pack.id}>{title}</option>{/each}
  </select>
</label>

{#if bilingual === shown}
  <div class="row tight">
    <button type="button" onclick={swapLanguages}>Swap English and Chinese</button>
    <span class="hint">It swaps all of this pack's tasks. Students get each in the language shown here.</span>
  </div>
{/if}

<div class="list">
  {#if pack}
    {#await list(pack)}
      <p class="hint">Making the tasks…</p>
    {:then listed}
      {#each listed as { id, title, level, position } (id)}
        {const task = $derived({ pack: pack.id, id, position, title: /^\d+$/.test(id) ? title : undefined })}
        <label class="choice">
          <input
            type="checkbox"
            bind:checked={() => tasks.some((other) => isSame(other, task)), (chosen) => choose(task, chosen)}
          />
          <span>{shorten(title, 160)} <span class="hint">{id}{level ? `, level ${level}` : ''}</span></span>
        </label>
      {:else}
        <p class="hint">
          This pack's tasks need a second model, a server or a large download, so they do not suit a class.
        </p>
      {/each}
    {:catch error}
      <Problem {error} />
    {/await}
  {/if}
</div>

<div class="row tight" role="group" aria-label="Chosen tasks">
  {#each tasks as task, index (task.pack + task.id)}
    <button
      type="button"
      class="tab"
      aria-pressed="true"
      title="Take it out"
      onclick={() => choose(task, false)}
    >
      {index + 1}. {task.pack}
      {task.id} <span aria-hidden="true">×</span>
    </button>
  {:else}
    <p class="hint">Tick tasks from one pack or several. Level 1 takes a few steps, and level 3 is hard.</p>
  {/each}
</div>

<style>
  .list {
    height: 17rem;
    padding: 0.3rem 0.7rem;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
