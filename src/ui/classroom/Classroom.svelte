<script lang="ts">
  import type { Component } from 'svelte';
  import { NOT_LOADED } from '../parts/not-loaded.ts';
  import Problem from '../parts/Problem.svelte';
  import Overview from './Overview.svelte';

  const { parts }: { parts: string[] } = $props();

  const PAGES = new Map<string, () => Promise<{ default: Component<{ parts: string[] }> | Component }>>([
    ['lesson', () => import('./LessonPage.svelte')],
    ['assign', () => import('./teacher/MakeAssignment.svelte')],
    ['gradebook', () => import('./teacher/Gradebook.svelte')],
    ['assignment', () => import('./student/OpenAssignment.svelte')],
    ['write', () => import('./own-tasks/WriteTasks.svelte')],
  ]);

  const [name, ...rest] = $derived(parts);
  const load = $derived(PAGES.get(name ?? ''));
</script>

{#if load}
  {#await load() then page}
    <page.default parts={rest} />
  {:catch}
    <Problem error={NOT_LOADED} />
  {/await}
{:else if name}
  <h1>There is no such page</h1>
{:else}
  <Overview />
{/if}
