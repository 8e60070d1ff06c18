<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { DEFAULT_CONTEXT, type ModelChoice } from '../../models/backend.ts';
  import { BACKENDS, isBackendName, type BackendName } from '../../models/backends.ts';
  import { ANY_DEVICE, suitedModel } from '../../models/page/suited-model.ts';
  import { SUGGESTED_MODELS } from '../../models/page/webllm-models.ts';
  import type { Secrets } from '../../run/runner.ts';
  import NumberField from '../parts/NumberField.svelte';
  import BackendField from './BackendField.svelte';
  import Downloads from './Downloads.svelte';
  import GgufFields from './GgufFields.svelte';
  import KeyField from './KeyField.svelte';
  import NameField from './NameField.svelte';
  import { addressOf } from './stored-keys.ts';
  import { Trial } from './trial.svelte.ts';
  import TrialResult from './TrialResult.svelte';
  import WebLlmFields from './WebLlmFields.svelte';

  /** This component is placed inside a form, and that form's own button starts the run. */
  interface Props {
    /** Replaced as a whole on each change. */
    choice: ModelChoice;
    secrets: Secrets;
    /** For a resume: the choice stays, and only what was never stored (a key, a file) is asked for. */
    fixed?: boolean;
    /** Whether the device may be chosen, even if the rest is fixed. */
    anyDevice?: boolean;
    /** Whether the server's address may be corrected, even if the rest is fixed. */
    anyAddress?: boolean;
    /** Shows the models that a server lists, in place of the buttons that choose one of them. */
    offer?: Snippet<[string[]]>;
  }

  let {
    choice = $bindable(),
    secrets = $bindable(),
    fixed = false,
    anyDevice = !fixed,
    anyAddress = !fixed,
    offer,
  }: Props = $props();

  const trial = new Trial();
  let keyField = $state<KeyField>();
  let tuning = $state(false);
  onDestroy(() => trial.reset());

  // A run file may name a back end that this version lacks.
  const [prefix = '', ...rest] = $derived(choice.spec.split(':'));
  const name = $derived(isBackendName(prefix) ? prefix : undefined);
  const model = $derived(rest.join(':'));
  const backend = $derived(name && BACKENDS[name]);
  const atDefault = $derived(backend && addressOf(choice) === addressOf({ spec: choice.spec }));
  const downloads = $derived(name === 'webllm' || name === 'gguf');

  function change(changes: Partial<ModelChoice>): void {
    trial.reset();
    choice = { ...choice, ...changes };
  }

  function setModel(typed: string): void {
    change({ spec: `${name}:${typed}` });
  }

  function setAddress(typed: string): void {
    trial.offered = [];
    change({ baseUrl: typed || undefined });
  }

  function setSecrets(given: Secrets): void {
    trial.reset();
    secrets = given;
  }

  function setBackend(chosen: BackendName | undefined): void {
    trial.offered = [];
    setSecrets({});
    choice = chosen
      ? { spec: `${chosen}:${chosen === 'webllm' ? SUGGESTED_MODELS[0]?.name : ''}` }
      : ANY_DEVICE;
  }

  // Any choice that the user makes meanwhile is another object, and stays.
  $effect(() => {
    if (choice === ANY_DEVICE)
      void suitedModel().then((suited) => choice === ANY_DEVICE && !trial.progress && (choice = suited));
  });

  function test(): void {
    keyField?.settle();
    void trial.run(choice, secrets, (only) => (choice = { ...choice, spec: `${name}:${only}` }));
  }
</script>

{#if fixed}
  <p>{choice.spec}{backend?.place === 'server' && !anyAddress ? ` at ${addressOf(choice)}` : ''}</p>
{:else}
  <BackendField {name} choose={setBackend} />
{/if}

{#if backend?.place === 'server'}
  <div class="pair">
    {#if anyAddress}
      <label class="field">
        <span>Server address</span>
        <input
          inputmode="url"
          autocapitalize="off"
          spellcheck="false"
          placeholder={backend.baseUrl}
          onblur={() => atDefault || keyField?.settle()}
          bind:value={() => choice.baseUrl ?? '', setAddress}
        />
      </label>
    {/if}
    {#key name}
      <KeyField
        address={addressOf(choice)}
        needed={backend.keyVariables.length > 0 && !choice.baseUrl}
        provisional={atDefault && !fixed}
        bind:this={keyField}
        bind:key={() => secrets.key, (key) => setSecrets({ key })}
      />
    {/key}
  </div>
  {#if !fixed}
    <NameField
      label="Model name"
      placeholder="Test the connection to list them"
      offered={offer ? [] : trial.offered}
      bind:name={() => model, setModel}
    />
    {#if trial.offered.length > 0}{@render offer?.(trial.offered)}{/if}
  {/if}
{:else if name === 'gguf'}
  <GgufFields
    {fixed}
    {anyDevice}
    bind:name={() => model, setModel}
    bind:file={() => secrets.file, (file) => setSecrets({ file })}
    bind:device={() => choice.device, (device) => change({ device })}
  />
{:else if name === 'webllm' && !fixed}
  <WebLlmFields bind:name={() => model, setModel} />
{:else if name === 'chrome' && !fixed}
  <p class="hint">
    Desktop Chrome can download a model of its own. It gives a page no temperature, seed or version, so its
    runs cannot be reproduced.
  </p>
{/if}

{#if backend && !fixed}
  {#if downloads || name === 'ollama'}
    <details bind:open={tuning}>
      <summary>{downloads ? 'Context size, downloads and more' : 'More settings'}</summary>
      <div class="stack">
        <div class="fields">
          <NumberField
            label="Context size"
            hint="In tokens. More takes more memory."
            min="256"
            placeholder={String(DEFAULT_CONTEXT)}
            bind:value={() => choice.context, (context) => change({ context })}
          />
          {#if name === 'gguf'}
            <NumberField
              label="Threads"
              hint={crossOriginIsolated
                ? 'For the CPU. More than your cores is slower.'
                : 'One, until the page is cross-origin isolated. On https, a reload may do that.'}
              max={crossOriginIsolated ? navigator.hardwareConcurrency : 1}
              placeholder={crossOriginIsolated ? 'half the cores' : '1'}
              bind:value={() => choice.threads, (threads) => change({ threads })}
            />
          {:else if name === 'webllm'}
            <label class="field">
              <span>Mirror</span>
              <input
                inputmode="url"
                spellcheck="false"
                placeholder="none"
                bind:value={() => choice.baseUrl ?? '', setAddress}
              />
              <span class="hint">Your own copy of the files.</span>
            </label>
          {/if}
        </div>
        {#if tuning && downloads}{#key trial.progress === undefined}<Downloads />{/key}{/if}
      </div>
    </details>
  {/if}

  <div>
    <button type="button" onclick={trial.progress ? () => trial.reset() : test}>
      {#if trial.progress}Cancel{:else if backend.place === 'server'}Test connection{:else}Load the model{/if}
    </button>
  </div>
  <TrialResult {trial} />
{/if}

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 17rem), 1fr));
    align-items: start;
    gap: 0.8rem;
  }
  details > div {
    margin-top: 0.5rem;
  }
</style>
