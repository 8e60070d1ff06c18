<script lang="ts">
  import { MANIFESTS } from '../../envs/registry.ts';
  import { QUICK } from '../../packs/catalogue.ts';
  import { href } from '../routes.ts';
  import BudgetField from './BudgetField.svelte';
  import { ExperimentDraft } from './experiment-draft.svelte.ts';
  import Launch from './Launch.svelte';
  import ModelCards from './ModelCards.svelte';
  import ProtocolField from './ProtocolField.svelte';

  const form = new ExperimentDraft(true);
  let minutes = $state(10);
</script>

<Launch {form} {minutes}>
  <div>
    <h1>Quick check</h1>
    <p>
      Up to {QUICK.tasks} short tasks from all {MANIFESTS.length} environments, easiest first. You get a scorecard,
      and the reasons for each failure. Add a second model to see which is better. To choose the tasks, or to compare
      prompts, set up <a href={href.newExperiment}>an experiment</a>.
    </p>
  </div>
  <ModelCards {form} />
  <div class="card stack">
    <div class="fields">
      <BudgetField bind:minutes />
      {#each form.agents as { draft } (draft)}<ProtocolField {draft} />{/each}
    </div>
    <p class="hint">
      Each model gets about 250 requests, or its share of the time, with thinking off. A context of 4,096
      tokens is enough. You can stop at any time and still have a fair result.
    </p>
  </div>
  {#snippet bar()}<div><button class="primary">Start the check</button></div>{/snippet}
</Launch>
