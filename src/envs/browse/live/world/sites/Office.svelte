<script lang="ts">
  import { OFFICE_SITES, OFFICE_THREADS } from '../choices.ts';
  import type { StateOf } from '../data.ts';
  import Admin from './admin/Admin.svelte';
  import Forum from './forum/Forum.svelte';
  import Mail from './mail/Mail.svelte';
  import Travel from './travel/Travel.svelte';
  import { visit } from './visit.svelte.ts';

  const { data }: { data: StateOf<'office'> } = $props();

  const { site } = $derived(visit.place);
</script>

<nav class="switcher" aria-label="Sites">
  {#each Object.entries(OFFICE_SITES) as [name, text] (name)}
    <a href="#/{name}" aria-current={site === name ? 'page' : undefined} onclick={() => visit.enter(name)}>
      {text}
    </a>
  {/each}
</nav>
{#if site === 'mail'}
  <Mail {data} />
{:else if site === 'forum'}
  <Forum {data} latest={OFFICE_THREADS} />
{:else if site === 'travel'}
  <Travel {data} lostSaves={data.lostSaves} />
{:else if site === 'admin'}
  <Admin {data} lostSaves={data.lostSaves} />
{:else}
  <main>
    <h1>Office</h1>
    <p>Choose a site.</p>
  </main>
{/if}
