<script lang="ts">
  import { describeSetUp } from '../../run/set-up.ts';
  import type { RunConfig } from '../../store/run.ts';
  import { draft } from '../new-run/draft.svelte.ts';
  import Problem from '../parts/Problem.svelte';
  import AgentCode from '../report/AgentCode.svelte';
  import { go, href } from '../routes.ts';

  const { config }: { config: RunConfig } = $props();

  const { settings } = $derived(config);
  const facts = $derived(describeSetUp(config));

  let error = $state.raw<unknown>();

  function fillForm(): void {
    try {
      draft.fill(config);
      go(href.newRun);
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<div class="narrow stack">
  <h1>A shared set-up</h1>
  <div class="card flush">
    <table>
      <tbody>
        {#each facts as [name, value] (name)}<tr><th scope="row">{name}</th><td>{value}</td></tr>{/each}
      </tbody>
    </table>
  </div>
  {#if settings.prompt}
    <details class="card">
      <summary>The prompt for every environment</summary>
      <pre>{settings.prompt}</pre>
    </details>
  {/if}
  {#each Object.entries(settings.instructions ?? {}) as [name, text] (name)}
    <details class="card">
      <summary>Edited instructions: {name}</summary>
      <pre>{text}</pre>
    </details>
  {/each}
  <AgentCode agent={config.agent} runsOn="Starting the run" />
  <Problem {error} />
  <p>Nothing has started. Check the server's address before you give it a key.</p>
  <div><button class="primary" onclick={fillForm}>Fill in the New run form</button></div>
</div>

<style>
  td {
    overflow-wrap: anywhere;
  }
  tr:first-child {
    border-top: 0;
  }
</style>
