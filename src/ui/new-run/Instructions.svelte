<script lang="ts">
  import { STEP_LIMIT } from '../../core/dialogue.ts';
  import { instructionsKey } from '../../core/settings.ts';
  import { findManifest } from '../../envs/registry.ts';
  import { loadPack } from '../../packs/load.ts';
  import { envOf } from '../../run/job.ts';
  import type { PackRef } from '../../store/run.ts';
  import Problem from '../parts/Problem.svelte';
  import type { Draft } from './draft.svelte.ts';

  /** Edits one environment's instructions, starting from those of this pack. */
  const { draft, pack }: { draft: Draft; pack: PackRef } = $props();

  async function loadBriefs(): Promise<{ key: string; title: string; instructions: string }[]> {
    const { env, tasks } = await loadPack(pack, 0);
    const { load, title } = findManifest(env);
    const environment = await load();
    return tasks.slice(0, 1).flatMap((task) => {
      const id = envOf({ env, environment, task });
      return Object.entries(environment.rules(task).briefs).map(
        ([conversation, { instructions }], _, all) => ({
          key: instructionsKey(id, conversation),
          title: (id === env ? title : id) + (all.length > 1 ? `, ${conversation}` : ''),
          instructions,
        }),
      );
    });
  }

  /** Text that equals the original is no change, so it is not recorded as one. */
  function edit(key: string, text: string, original: string): void {
    const edits = Object.entries(draft.settings.instructions ?? {}).filter(([other]) => other !== key);
    if (text !== original) edits.push([key, text]);
    draft.settings.instructions = edits.length > 0 ? Object.fromEntries(edits) : undefined;
  }
</script>

{#await loadBriefs() then briefs}
  {#each briefs as { key, title, instructions } (key)}
    {const edited = $derived(draft.settings.instructions?.[key])}
    <label class="field">
      <span>
        Instructions: {title}
        <span class="hint">
          The protocol adds how to write an action. {STEP_LIMIT} stands for the step limit.
        </span>
      </span>
      <textarea rows="8" bind:value={() => edited ?? instructions, (text) => edit(key, text, instructions)}
      ></textarea>
    </label>
    {#if edited !== undefined}
      <div>
        <button type="button" onclick={() => edit(key, instructions, instructions)}>
          Restore the original
        </button>
      </div>
    {/if}
  {/each}
{:catch error}
  <Problem {error} />
{/await}
