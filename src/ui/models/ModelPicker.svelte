<script lang="ts">
  import type { ModelChoice } from '../../models/backend.ts';
  import type { Secrets } from '../../run/runner.ts';

  /** It stands inside a form, whose own button starts the run. */
  interface Props {
    /** Replaced as a whole on each change. */
    choice: ModelChoice;
    secrets: Secrets;
    /** For a resume: the choice stays, and only what was never stored (a key, a file) is asked for. */
    fixed?: boolean;
  }

  let { choice = $bindable(), secrets = $bindable(), fixed = false }: Props = $props();
</script>

<div class="fields">
  {#if fixed}
    <p>{choice.spec} at {choice.baseUrl}</p>
  {:else}
    <label class="field">
      <span>Server address</span>
      <input
        type="url"
        required
        bind:value={() => choice.baseUrl, (baseUrl) => (choice = { ...choice, baseUrl })}
      />
    </label>
    <label class="field">
      <span>Model name</span>
      <input
        required
        bind:value={
          () => choice.spec.replace('openai:', ''), (name) => (choice = { ...choice, spec: `openai:${name}` })
        }
      />
    </label>
  {/if}
  <label class="field">
    <span>Key</span>
    <input type="password" autocomplete="off" bind:value={() => secrets.key, (key) => (secrets = { key })} />
  </label>
</div>
