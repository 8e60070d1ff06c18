<script lang="ts">
  import { DESIGNS, isDesignName } from '../../../agents/choice.ts';
  import type { Assignment } from '../../../classroom/assignment.ts';
  import { agentOf, allowedEdits } from '../../../classroom/edits.ts';
  import type { Mark } from '../../../classroom/mark.ts';
  import { sameContent } from '../../../core/json.ts';

  /** The design or the code of the attempt that counts, as text. */
  const { assignment, marks, mark }: { assignment: Assignment; marks: Mark[]; mark: Mark } = $props();

  const agentIn = ({ attempt }: Mark): ReturnType<typeof agentOf> =>
    agentOf(allowedEdits(assignment.editable, attempt?.edits ?? {}));
  const { name, code } = $derived(agentIn(mark) ?? { name: 'react', code: undefined });
  const others = $derived(
    marks.flatMap((other, index) =>
      other.attempt && !sameContent(agentIn(other), agentIn(mark)) ? index + 1 : [],
    ),
  );
</script>

{#if code !== undefined}
  <details open>
    <summary>The student's code</summary>
    <pre class="notice">{code}</pre>
  </details>
  {#if !mark.ranCode}
    <p class="hint">
      Only its moves are replayed below. Any request shown there is Benchtop's, and not the code's.
    </p>
  {/if}
{:else if isDesignName(name)}
  <p><strong>Design: {name}.</strong> {DESIGNS[name]}</p>
{/if}
{#if others.length > 0}
  <p class="hint">Another agent played the attempt that counts for task {others.join(', ')}.</p>
{/if}
