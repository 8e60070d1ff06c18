<script lang="ts">
  import { CODE_NAME } from '../../classroom/edits.ts';
  import { messageOf } from '../../core/errors.ts';
  import { complaintAbout } from '../../engines/module/compile.ts';
  import { modulePrints } from '../../engines/module/prints.ts';
  import CodeEditor from '../parts/CodeEditor.svelte';

  interface Props {
    code: string;
    hasModel?: boolean;
    /** Stands for the latest run. What earlier ones printed is cleared. */
    run?: object;
    /** An error that the page shows elsewhere, and that is not repeated here. */
    error?: unknown;
  }

  /** The editor for a student's agent, with what the code prints when it runs. */
  let { code = $bindable(), hasModel = false, run, error }: Props = $props();

  const MOST_LINES = 100;

  const complaint = $derived(complaintAbout({ name: CODE_NAME, text: code }));
  let printed = $state.raw<string[]>([]);

  $effect.pre(() => {
    if (run) printed = [];
  });

  $effect(() => {
    const { listener } = modulePrints;
    modulePrints.listener = (line) =>
      (printed = [...printed, line.replace(`${CODE_NAME}: `, '')].slice(-MOST_LINES));
    return () => (modulePrints.listener = listener);
  });
</script>

<CodeEditor label="Your agent's code" {code} onchange={(typed) => (code = typed)} />
{#if complaint && !(error && messageOf(error) === complaint)}<p class="notice warn" role="status">
    {complaint}
  </p>{/if}
<details>
  <summary class="hint">What your function is given</summary>
  <ul class="hint">
    <li>
      <code>observation</code> is the task as text. <code>instructions</code> and <code>tools</code> are the rules.
    </li>
    <li>
      <code>await act([&#123; tool, args &#125;])</code> takes a step. It gives the next
      <code>observation</code>, and <code>done</code> at the end.
    </li>
    <li>
      <code>await read(calls)</code> takes no step. Its <code>commits</code> is false if the calls only look.
    </li>
    {#if hasModel}
      <li>
        <code>await generate(messages)</code> asks the model, and <code>act</code> takes its reply.
        <code>prompt.messages</code> is what Benchtop would send.
      </li>
    {/if}
    <li>
      What <code>console.log</code> prints is shown here. The code runs in a sandbox, and is kept as you type.
    </li>
  </ul>
</details>
{#if printed.length > 0}
  <div class="row spread tight">
    <strong>Printed</strong>
    <button type="button" class="quiet" onclick={() => (printed = [])}>Clear</button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
  <div class="printed notice" role="region" aria-label="Printed" tabindex="0">
    <pre>{printed.join('\n')}</pre>
  </div>
{/if}

<style>
  ul {
    padding-left: 1.2rem;
  }
  .printed {
    display: flex;
    flex-direction: column-reverse;
    max-height: 9rem;
    overflow: auto;
  }
</style>
