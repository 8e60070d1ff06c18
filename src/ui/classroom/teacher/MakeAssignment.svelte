<script lang="ts">
  import { EDITABLE, packAssignment, unpackAssignment } from '../../../classroom/assignment.ts';
  import { writeAssignmentFile } from '../../../classroom/files.ts';
  import { hashOf } from '../../../classroom/work.ts';
  import { PROTOCOL_NAMES } from '../../../core/settings.ts';
  import { addressSpace, parseBaseUrl } from '../../../models/address.ts';
  import { BACKENDS, splitSpec } from '../../../models/backends.ts';
  import type { Secrets } from '../../../run/runner.ts';
  import { listPacks } from '../../../store/files.ts';
  import type { PackRef } from '../../../store/run.ts';
  import { redact } from '../../../share/redact.ts';
  import { kept } from '../../kept.svelte.ts';
  import ModelPicker from '../../models/ModelPicker.svelte';
  import { addressOf } from '../../models/stored-keys.ts';
  import NumberField from '../../parts/NumberField.svelte';
  import Problem from '../../parts/Problem.svelte';
  import { href } from '../../routes.ts';
  import Dialog from '../../share/Dialog.svelte';
  import { download } from '../../share/download.ts';
  import LinkBox from '../../share/LinkBox.svelte';
  import Heading from '../Heading.svelte';
  import { assignments, listAssignment, type Listed } from '../memory.ts';
  import { blankForm, formSchema, isBegun, toAssignment, type Form } from './form.ts';
  import TaskPicker from './TaskPicker.svelte';

  const AGENTS = {
    student: ['The student, by hand', 'No model is needed.'],
    shared: [
      'One model for the whole class',
      'Such as a server in the room. Students hand in a prompt, a design or code for it.',
    ],
    own: ['A model that each student chooses', 'In their own browser, or with their own key.'],
    code: ['Code that each student writes', 'No model is needed. Students write an agent in JavaScript.'],
  };

  const draft = kept('classroom.assign', formSchema, blankForm(), (form) => ({
    ...form,
    model: redact(form.model),
  }));
  let cleared = $state.raw<Form>();
  let own = $state.raw<PackRef[]>([]);
  let secrets = $state.raw<Secrets>({});
  let made = $state.raw(assignments('made'));
  let shown = $state.raw<Listed>();
  let error = $state.raw<unknown>();

  const isOwnMachine = $derived.by(() => {
    try {
      const { place } = BACKENDS[splitSpec(draft.model.spec).backend];
      return place === 'server' && addressSpace(parseBaseUrl(addressOf(draft.model))) === 'loopback';
    } catch {
      return false;
    }
  });

  async function make(): Promise<void> {
    const token = await packAssignment(await toAssignment($state.snapshot(draft), own));
    const assignment = await unpackAssignment(token);
    shown = { id: await hashOf(assignment), title: assignment.title, token };
    listAssignment('made', shown);
    made = assignments('made');
  }

  function clear(): void {
    cleared = $state.snapshot(draft);
    Object.assign(draft, blankForm(), { protocol: undefined });
  }

  function submit(event: Event): void {
    event.preventDefault();
    error = undefined;
    make().catch((thrown: unknown) => (error = thrown));
  }

  listPacks().then(
    (packs) => (own = packs.map(({ id, file }) => ({ id, file }))),
    (thrown: unknown) => (error = thrown),
  );
</script>

<form class="narrow stack" onsubmit={submit}>
  <Heading title="Make an assignment">students open one link, and hand in one file</Heading>

  <section class="card stack">
    <label class="field"><span>Title</span><input required bind:value={draft.title} /></label>
    <label class="field">
      <span>Your words to the class</span><textarea rows="2" bind:value={draft.message}></textarea>
    </label>
  </section>

  <section class="card stack">
    <h2>Tasks</h2>
    <TaskPicker bind:tasks={draft.tasks} {own} bind:seed={draft.seed} />
    <label class="choice">
      <input type="checkbox" bind:checked={draft.seedPerStudent} />
      <span>
        Give each student their own version
        <span class="hint">
          Built-in tasks get other data from each name, so answers cannot be passed on. Puzzles and your own
          tasks stay the same.
        </span>
      </span>
    </label>
    <div class="fields">
      <NumberField
        label="Attempts per task"
        hint="The best one counts."
        placeholder="any number"
        bind:value={draft.attempts}
      />
    </div>
  </section>

  <section class="card stack">
    <fieldset>
      <legend>Who plays</legend>
      {#each Object.entries(AGENTS) as [value, [label, hint]] (value)}
        <label class="choice">
          <input type="radio" name="agent" {value} bind:group={draft.agent} />
          <span>{label} <span class="hint">{hint}</span></span>
        </label>
      {/each}
    </fieldset>
    {#if draft.agent === 'shared'}
      <ModelPicker bind:choice={draft.model} bind:secrets />
      <p class="hint">A key is used only for your test here, and is not put in the link.</p>
      {#if isOwnMachine}
        <p class="notice warn">
          On a student's computer this address means that computer. For one shared server, give its address on
          the network.
        </p>
      {/if}
    {/if}
    {#if draft.agent === 'code'}
      {#if draft.attempts}
        <p class="notice">
          Each run of the code uses an attempt. Empty “Attempts per task” to let students debug freely.
        </p>
      {/if}
    {:else if draft.agent !== 'student'}
      <div class="fields">
        <label class="field">
          <span>Protocol</span>
          <select bind:value={draft.protocol}>
            <option value={undefined}>each pack's own</option>
            {#each PROTOCOL_NAMES as name (name)}<option value={name}>{name}</option>{/each}
          </select>
        </label>
      </div>
      <fieldset>
        <legend>What students may edit</legend>
        {#each Object.entries(EDITABLE) as [value, label] (value)}
          <label class="choice"><input type="checkbox" {value} bind:group={draft.editable} />{label}</label>
        {/each}
      </fieldset>
    {/if}
  </section>

  <label class="card field">
    <span>Questions to answer in writing <span class="hint">one a line</span></span>
    <textarea rows="3" placeholder="Which step was hardest, and why?" bind:value={draft.questions}></textarea>
  </label>

  <Problem {error} />
  <div class="row">
    <button class="primary">Make the link</button>
    {#if isBegun(draft)}
      <button type="button" onclick={clear}>Start a new assignment</button>
    {:else if cleared}
      <button type="button" onclick={() => Object.assign(draft, cleared)}>Bring back the last one</button>
    {/if}
  </div>

  {#if made.length > 0}
    <div class="row tight" role="group" aria-label="Made earlier">
      <span class="hint">Made in this browser:</span>
      {#each made as listed (listed.id)}
        <button type="button" class="quiet" onclick={() => (shown = listed)}>{listed.title}</button>
      {/each}
    </div>
  {/if}
</form>

{#if shown}
  {const { title, token } = $derived(shown)}
  <Dialog {title} onclose={() => (shown = undefined)}>
    <LinkBox address={href.classroom('assignment', token)} />
    <div class="row">
      <a class="button" href={href.classroom('assignment', token)}>Try it as a student</a>
      <button onclick={() => download(writeAssignmentFile(title, token))}>Save it as a file</button>
    </div>
  </Dialog>
{/if}
