<script lang="ts">
  import type { RegisteredManifest } from '../../envs/kit/manifest.ts';
  import { takesImage } from '../../offline/linux-image.ts';
  import { serviceKeys } from '../active-runs.svelte.ts';
  import LinuxImage from '../linux/LinuxImage.svelte';
  import ServiceKeys from '../models/ServiceKeys.svelte';
  import { NOT_LOADED } from '../parts/not-loaded.ts';
  import Problem from '../parts/Problem.svelte';
  import { widgets } from '../parts/widgets.ts';
  import type { Draft } from './draft.svelte.ts';

  const { draft, manifest }: { draft: Draft; manifest: RegisteredManifest } = $props();
  const { options = [], parts } = $derived(manifest);
</script>

<div class="stack">
  {#if parts.optionsForm}
    {#await parts.optionsForm() then form}
      <form.default
        {widgets}
        bind:options={draft.options}
        bind:keys={() => serviceKeys, (keys) => Object.assign(serviceKeys, keys)}
      />
    {:catch}
      <Problem error={NOT_LOADED} />
    {/await}
  {:else}
    {#each options as { name, label, hint, choices } (name)}
      <label class="field">
        <span>{label}</span>
        {#if choices}
          <select bind:value={() => draft.options[name] ?? '', (value) => (draft.options[name] = value)}>
            <option value="">Default</option>
            {#each choices as { value, label } (value)}<option {value}>{label}</option>{/each}
          </select>
        {:else}
          <input bind:value={draft.options[name]} />
        {/if}
        <span class="hint">
          {choices?.find(({ value }) => value === draft.options[name])?.hint ?? hint}
        </span>
      </label>
    {/each}
    {#if takesImage(manifest) && !draft.options.image && (draft.options.engine || 'linux') === 'linux'}
      <LinuxImage />
    {/if}
    <ServiceKeys manifests={[manifest]} options={draft.options as Record<string, string>} />
  {/if}
</div>

<style>
  div {
    margin-top: 0.6rem;
  }
</style>
