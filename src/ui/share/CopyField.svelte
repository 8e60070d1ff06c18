<script lang="ts">
  interface Props {
    /** What the text is, such as `Link`. */
    name: string;
    text: string;
    /** The button's text. */
    label: string;
    primary?: boolean;
  }

  const { name, text, label, primary = false }: Props = $props();

  let field: HTMLInputElement;
  let copied = $state<{ text: string; note: string }>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      copied = { text, note: 'Copied.' };
    } catch {
      field.select();
      copied = {
        text,
        note: `The browser did not allow copying. The ${name.toLowerCase()} is selected: press Ctrl+C.`,
      };
    }
  }
</script>

<div class="line">
  <input readonly aria-label={name} value={text} bind:this={field} onfocus={() => field.select()} />
  <button type="button" class={{ primary }} onclick={copy}>{label}</button>
</div>
<p class="hint" role="status">{copied?.text === text ? copied.note : ''}</p>

<style>
  .line {
    display: flex;
    gap: 0.5rem;
  }
  button {
    flex: none;
  }
</style>
