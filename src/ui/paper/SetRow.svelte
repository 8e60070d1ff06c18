<script lang="ts">
  import { count } from '../../lib/words.ts';
  import { findManifest } from '../../envs/registry.ts';
  import type { CataloguePack } from '../../packs/catalogue.ts';
  import { describeForecast } from '../../report/readiness.ts';
  import type { Readiness } from '../../run/readiness.ts';
  import type { Draft } from '../new-run/draft.svelte.ts';
  import EnvironmentOptions from '../new-run/EnvironmentOptions.svelte';

  interface Props {
    pack: CataloguePack;
    /** Absent until it is checked. */
    set?: Readiness;
    isChecking: boolean;
    draft: Draft;
  }

  const { pack, set, isChecking, draft }: Props = $props();
  const manifest = $derived(findManifest(pack.env));
</script>

<li class="stack tight" aria-label={manifest.title}>
  <div class="row spread">
    <h3>{manifest.title} <span class="hint">{count(pack.tasks, 'task')}</span></h3>
    {#if !set}
      <span class="badge">{isChecking ? 'checking…' : 'not checked'}</span>
    {:else if 'forecast' in set}
      <span class="badge good">ready</span>
    {:else}
      <span class="badge warn">not ready</span>
    {/if}
  </div>
  {#if set && 'forecast' in set}
    <p class="hint">{describeForecast(set.forecast, draft.givenPrice)}</p>
  {:else if set}
    <div class="notice warn stack tight">
      <p>{set.problem}</p>
      {#if set.detail}<details><summary>The address, and what went wrong</summary>{set.detail}</details>{/if}
      {#if set.cure}<p><strong>What to do.</strong> {set.cure}</p>{/if}
    </div>
  {/if}
  {#if pack.warning && !pack.paper?.cure}<p class="hint">{pack.warning}</p>{/if}
  {#if manifest.options}
    <details open={set && 'problem' in set && pack.paper?.cure ? true : undefined}>
      <summary>{manifest.options.map(({ label }) => label).join(', ')}</summary>
      <EnvironmentOptions {draft} {manifest} />
    </details>
  {/if}
</li>

<style>
  li {
    padding-block: 0.7rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
</style>
