<script lang="ts">
  import { describeDestination } from '../../models/destination.ts';
  import { draft } from './draft.svelte.ts';

  const { leaves, words } = $derived(
    describeDestination(draft.standIn ? { spec: draft.standIn } : draft.choice),
  );
</script>

{#if draft.personal.length > 0}
  <p class={['notice', leaves ? 'warn' : 'good']} role="status">
    Text from {draft.personal.join(', ')} <strong>{words}</strong>.
  </p>
{/if}
