<script lang="ts">
  import { onDestroy } from 'svelte';
  import { importAddresses, type Import } from '../../share/stored-runs.ts';
  import Loading from '../parts/Loading.svelte';
  import Notes from '../parts/Notes.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';
  import { verifier } from '../verify/verifier.svelte.ts';
  import OpenFromAddress from './OpenFromAddress.svelte';

  /** Imports the run files at some addresses, and goes on to them unless there is something to tell first. */
  const { parts }: { parts: string[] } = $props();

  const stopper = new AbortController();
  onDestroy(() => stopper.abort());

  // People also paste an address after `#/open/` as it is, so that its own slashes have split it.
  const addresses = $derived(
    /^https?:$/.test(parts[0] ?? '') ? [location.hash.replace('#/open/', '')] : parts,
  );

  async function open(): Promise<Import> {
    const imported = await importAddresses(addresses, stopper.signal);
    stopper.signal.throwIfAborted();
    verifier.receive(imported.runs);
    // Back then leaves this page out, and does not come forward again.
    if (imported.notes.length === 0) location.replace(href.opened(imported.runs.map(({ id }) => id)));
    return imported;
  }

  let opening = $state.raw(open());
</script>

<svelte:head><title>Open a run file · Benchtop</title></svelte:head>

<div class="opening stack narrow">
  {#await opening}
    <h1>Opening a run file</h1>
    <Loading text="Downloading {addresses.join(', ')}" />
  {:then { runs, notes }}
    <h1>The run file is imported</h1>
    <Notes {notes} />
    <div><a class="button primary" href={href.opened(runs.map(({ id }) => id))}>See the results</a></div>
  {:catch error}
    <h1>This run file cannot be opened</h1>
    <Problem {error} />
    {#if addresses.length > 0}<div><button onclick={() => (opening = open())}>Try again</button></div>{/if}
    <OpenFromAddress />
  {/await}
</div>

<style>
  .opening {
    overflow-wrap: anywhere;
  }
</style>
