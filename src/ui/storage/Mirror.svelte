<script lang="ts">
  import { pageRules, readMirror } from '../../packs/download-rules.ts';
  import Problem from '../parts/Problem.svelte';
  import { remember } from '../preferences.ts';

  let saved = $state(pageRules.mirror);
  let typed = $state(pageRules.mirror ?? '');
  let error = $state.raw<unknown>();

  function save(event: SubmitEvent): void {
    event.preventDefault();
    try {
      remember('mirror', typed.trim() ? readMirror(typed) : undefined);
      [saved, error] = [pageRules.mirror, undefined];
    } catch (thrown) {
      error = thrown;
    }
  }
</script>

<form class="card stack" aria-label="Mirror" onsubmit={save}>
  <h2>Download from a mirror</h2>
  <p>
    If official files or Python's packages cannot be reached from here, name a server that has copies. It must
    keep each under the host and path of its usual address. Every file is still checked by its hash.
  </p>
  <label class="field">
    <span>Address of the mirror</span>
    <input bind:value={typed} inputmode="url" spellcheck="false" placeholder="https://example.org/files" />
  </label>
  <Problem {error} />
  <div class="row">
    <button>Save the mirror</button>
    <span class="hint" aria-live="polite">{saved ? `${saved} is asked first.` : 'No mirror is used.'}</span>
  </div>
</form>

<style>
  span {
    overflow-wrap: anywhere;
  }
</style>
