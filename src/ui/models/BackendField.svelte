<script lang="ts">
  import type { Backend } from '../../models/backend.ts';
  import { BACKENDS, type BackendName } from '../../models/backends.ts';

  interface Props {
    name?: BackendName;
    /** Without a back end, the choice is whatever runs best in this page. */
    choose(name?: BackendName): void;
  }

  interface Place {
    label: string;
    hint: string;
    /** What its list of back ends is called. */
    list: string;
    first?: BackendName;
    holds(backend: Backend): boolean;
  }

  /** What needs least comes first. */
  const PLACES: Place[] = [
    {
      label: 'In this page',
      hint: 'No key, and nothing to install. The model downloads once.',
      list: 'Runtime',
      holds: ({ place }) => place === 'page',
    },
    {
      label: 'On this computer',
      hint: 'No key. Ollama, LM Studio or llama.cpp serves it.',
      list: 'Program',
      first: 'ollama',
      holds: ({ place, keyVariables }) => place === 'server' && keyVariables.length === 0,
    },
    {
      label: 'By key or address',
      hint: 'OpenAI, Anthropic, Gemini, or any compatible server.',
      list: 'Provider',
      first: 'openai',
      holds: ({ keyVariables }) => keyVariables.length > 0,
    },
  ];

  const { name, choose }: Props = $props();

  const group = $props.id();
  const place = $derived(name && PLACES.find(({ holds }) => holds(BACKENDS[name])));
</script>

<fieldset>
  <legend>Where the model runs</legend>
  <div class="places">
    {#each PLACES as each (each)}
      <label class="choice">
        <input
          type="radio"
          required
          name={group}
          checked={each === place}
          onchange={() => choose(each.first)}
        />
        <span>{each.label} <span class="hint">{each.hint}</span></span>
      </label>
    {/each}
  </div>
</fieldset>
{#if place}
  <label class="field">
    <span>{place.list}</span>
    <select name="backend" bind:value={() => name, choose}>
      {#each Object.entries(BACKENDS).filter(([, each]) => place.holds(each)) as [value, { label }] (value)}
        <option {value}>{label}</option>
      {/each}
    </select>
  </label>
{/if}

<style>
  .places {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr));
    gap: 0.5rem;
  }
  .choice {
    padding: 0.4rem 0.7rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .choice:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
