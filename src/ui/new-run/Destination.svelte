<script lang="ts">
  import type { ModelChoice } from '../../models/backend.ts';
  import { describeDestination } from '../../models/destination.ts';
  import { listPacks } from '../../store/files.ts';

  /** Says where the private text of any of these packs would go, if this model played them. */
  const { packs, model }: { packs: { id: string }[]; model: ModelChoice } = $props();

  const { leaves, words } = $derived(describeDestination(model));

  async function personalAmong(chosen: { id: string }[]): Promise<string[]> {
    const stored = await listPacks().catch(() => []);
    return chosen
      .map(({ id }) => id)
      .filter((id) => stored.some((pack) => pack.id === id && pack.about?.personal));
  }
</script>

{#await personalAmong(packs) then personal}
  {#if personal.length > 0}
    <p class={['notice', leaves ? 'warn' : 'good']} role="status">
      Text from {personal.join(', ')} <strong>{words}</strong>.
    </p>
  {/if}
{/await}
