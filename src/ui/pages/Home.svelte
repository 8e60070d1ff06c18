<script lang="ts">
  import { MANIFESTS } from '../../envs/registry.ts';
  import type { Manifest } from '../../core/environment.ts';
  import Demo from '../episode/Demo.svelte';
  import Problem from '../parts/Problem.svelte';
  import { href } from '../routes.ts';

  let manifest = $state.raw(MANIFESTS[0] as Manifest);
  let error = $state.raw<unknown>();

  async function tryIt(): Promise<void> {
    try {
      const { tryTask } = await import('../try-task.ts');
      await tryTask({ id: manifest.id }, manifest.demo, { seed: 0, options: manifest.instant ?? {} });
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<svelte:head><title>Benchtop</title></svelte:head>

<div class="row spread">
  <div>
    <h1>See what an agent can do, and why it fails</h1>
    <p class="lead">Benchmark tasks that run in this tab. No server, no account, nothing to install.</p>
  </div>
  <div class="row">
    <button onclick={tryIt}>Try it yourself</button>
    <a class="button primary" href={href.newRun}>Run a model</a>
  </div>
</div>
<Problem {error} />

<div class="row tight" role="group" aria-label="Environments">
  {#each MANIFESTS as other (other.id)}
    <button
      class="tab"
      aria-pressed={other === manifest}
      title={other.summary}
      onclick={() => (manifest = other)}
    >
      {other.title}
    </button>
  {/each}
</div>

{#key manifest}<Demo {manifest} --above="14.5rem" />{/key}

<style>
  .lead {
    color: var(--muted);
  }
</style>
