<script lang="ts" module>
  /** A new entry has no id. */
  export interface Editing {
    id?: string;
    text: string;
  }
</script>

<script lang="ts">
  import { callTo, type Call } from '../../../core/tool.ts';
  import type { EntryScene } from '../scene.ts';
  import { RULE_IDS } from '../task.ts';
  import { appendEntries, deleteEntry, finish, replaceEntry } from '../tools.ts';

  interface Props {
    entries: EntryScene[];
    /** Whether some entries are not drawn, so that they can only be named by their id. */
    isPartial: boolean;
    typed: Map<string, string>;
    play: (call: Call) => void;
  }

  const { entries, isPartial, typed, play }: Props = $props();

  let field = $state<HTMLTextAreaElement>();
  let rule = $state(RULE_IDS[0]);
  /** What is to take the place of a draft, once the person agrees. */
  let wish = $state.raw<Editing>();

  const id = $derived(typed.get('entry id'));
  const text = $derived(typed.get('entry') ?? '');
  const books = $derived(entries.map((entry) => entry.text).join('\n'));

  /** It moves keyboard focus, because the button that led here may be about to be removed. */
  function load({ id = '', text }: Editing): void {
    typed.set('entry id', id).set('entry', text).set('entry as opened', text);
    wish = undefined;
    field?.focus();
  }

  /** Puts an entry into the editor. It asks first if that would lose something typed. */
  export function open(wanted: Editing): void {
    if (!text.trim() || text === typed.get('entry as opened')) return load(wanted);
    wish = wanted;
    field?.focus();
  }

  /** The draft that was last sent, and the books at that time. */
  let sent: { text: string; books: string } | undefined;

  function write(call: Call): void {
    sent = { text, books };
    play(call);
    field?.focus();
  }

  // A rejected write changes no entry, so its text stays to be corrected. So does text that was typed since.
  $effect(() => {
    if (books === sent?.books || !sent) return;
    if (sent.text === text) load({ text: '' });
    sent = undefined;
  });
</script>

<div class="stack tight">
  {#if wish}
    <div class="notice warn row" role="alert">
      <span>The draft below is not in the ledger yet.</span>
      <button onclick={() => wish && load(wish)}>Discard the draft</button>
      <button onclick={() => ((wish = undefined), field?.focus())}>Keep it</button>
    </div>
  {/if}
  {#if isPartial}
    <label class="field">
      <span>
        Entry to change <span class="hint">Its id, such as e12. Leave it empty to add entries.</span>
      </span>
      <input bind:value={() => id ?? '', (named) => typed.set('entry id', named.trim())} />
    </label>
  {/if}
  <label class="field">
    <span>{id ? `Entry ${id}` : 'New entries'}</span>
    <textarea
      rows="4"
      spellcheck="false"
      placeholder={appendEntries.sample.text}
      bind:this={field}
      bind:value={() => text, (edited) => typed.set('entry', edited)}></textarea>
  </label>
  <div class="row tight">
    {#if id}
      <button disabled={!text.trim()} onclick={() => write(callTo(replaceEntry, { id, text }))}>
        Replace {id}
      </button>
      <button onclick={() => write(callTo(deleteEntry, { id }))}>Delete {id}</button>
    {:else}
      <button disabled={!text.trim()} onclick={() => write(callTo(appendEntries, { text }))}>
        Add to the ledger
      </button>
    {/if}
    {#if id || text}<button class="quiet" onclick={() => open({ text: '' })}>Clear</button>{/if}
  </div>
  <div class="row tight">
    <button class="primary" onclick={() => play(callTo(finish, { outcome: 'done' }))}>Done</button>
    <button onclick={() => play(callTo(finish, { outcome: 'needs_info' }))}>Ask for more</button>
    <button onclick={() => play(callTo(finish, { outcome: 'refused', reason: rule }))}>Refuse under</button>
    <span>
      <select aria-label="The rule that the request breaks" bind:value={rule}>
        {#each RULE_IDS as name (name)}<option>{name}</option>{/each}
      </select>
    </span>
  </div>
</div>
