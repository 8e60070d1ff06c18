<script lang="ts">
  import { listModels } from '../../models/backends.ts';
  import { formatBytes } from '../../models/page/sizes.ts';
  import type { GpuCheck } from '../../models/page/gpu.ts';
  import { checkGpu, SUGGESTED_MODELS } from '../../models/page/webllm-models.ts';
  import Problem from '../parts/Problem.svelte';
  import NameField from './NameField.svelte';

  let { name = $bindable() }: { name: string } = $props();

  const group = $props.id();
  let gpu = $state.raw<GpuCheck>();
  let prebuilt = $state.raw<string[]>([]);
  let error = $state.raw<unknown>();
  let other = $state(!SUGGESTED_MODELS.some((model) => model.name === name));
  const precision = $derived(gpu?.usable && !gpu.f16 ? 'f32' : 'f16');

  void checkGpu().then((found) => (gpu = found));

  function chooseOther(): void {
    [other, name] = [true, ''];
    listModels({ spec: 'webllm' }, { signal: new AbortController().signal }).then(
      (ids) => (prebuilt = ids),
      (thrown: unknown) => (error = thrown),
    );
  }
</script>

{#if gpu && !gpu.usable}
  <p class="notice warn">
    <strong>{gpu.reason}</strong> Choose a GGUF file, which can run on the CPU, or a server.
  </p>
{:else if gpu?.software}
  <p class="notice warn">
    <strong>This GPU is emulated in software.</strong> A model will be very slow on it.
  </p>
{:else if gpu}
  <p class="hint">
    Your GPU: {gpu.name}.{gpu.f16 ? '' : ' It has no half precision, so f32 builds are used.'}
  </p>
{/if}

<fieldset>
  <legend>Model</legend>
  {#each SUGGESTED_MODELS as model (model.name)}
    <label class="choice">
      <input
        type="radio"
        name={group}
        checked={!other && name === model.name}
        onchange={() => ([other, name] = [false, model.name])}
      />
      <span>
        {model.name}
        <span class="hint">
          {model.use}. {formatBytes(model.downloadBytes)} to download, {formatBytes(
            model.memory[precision] * 1e6,
          )} of GPU memory or more.
        </span>
      </span>
    </label>
  {/each}
  <label class="choice">
    <input type="radio" name={group} checked={other} onchange={chooseOther} />
    Another of WebLLM's prebuilt models
  </label>
</fieldset>
{#if other}<NameField label="Model id" offered={prebuilt} bind:name />{/if}
<Problem {error} />
