<script lang="ts">
  import { FitAddon } from '@xterm/addon-fit';
  import { Terminal } from '@xterm/xterm';
  import '@xterm/xterm/css/xterm.css';
  import { untrack } from 'svelte';
  import { drawSession, press, type Exchange, type Line } from './session.ts';

  interface Props {
    exchanges: Exchange[];
    /** Present while a person may type. */
    onenter?: (command: string) => void;
    /** Keeps the line that is being typed. */
    typed?: Map<string, string>;
  }

  const { exchanges, onenter, typed }: Props = $props();

  const THEME = { background: '#101516', foreground: '#dde4e2', green: '#7cd394' };

  let terminal = $state.raw<Terminal>();
  let place = $state.raw<Omit<Line, 'text'>>();
  const text = $derived(typed?.get('terminal') ?? '');
  const line: Line = $derived({ cursor: text.length, recalled: 0, ...place, text });
  let columns = $state(0);

  function type(keys: string): void {
    if (!onenter) return;
    if (keys !== '\r') {
      const edited = press(line, keys, exchanges);
      place = edited;
      typed?.set('terminal', edited.text);
    } else if (text.trim()) {
      onenter(text);
      place = undefined;
      typed?.delete('terminal');
    }
  }

  function mount(element: HTMLElement): () => void {
    const { fontFamily } = getComputedStyle(element);
    const opened = new Terminal({
      fontFamily,
      fontSize: 13,
      theme: THEME,
      convertEol: true,
      screenReaderMode: true,
    });
    const fit = new FitAddon();
    opened.loadAddon(fit);
    opened.open(element);
    opened.textarea?.setAttribute('aria-label', 'Terminal');
    opened.onData(type);
    opened.onResize(({ cols }) => (columns = cols));
    // Tab must leave the terminal, and the browser does the pasting.
    opened.attachCustomKeyEventHandler(({ key, ctrlKey }) => key !== 'Tab' && !(ctrlKey && key === 'v'));
    const observer = new ResizeObserver(() => fit.fit());
    observer.observe(element);
    terminal = opened;
    return () => {
      observer.disconnect();
      opened.dispose();
    };
  }

  $effect(() => {
    // Drawing again after a resize keeps the cursor on its character.
    void columns;
    terminal?.write(drawSession(exchanges, onenter && line));
  });
</script>

<!-- Keys typed here are not the page's shortcuts. -->
<div
  class="frame"
  style:background={THEME.background}
  onkeydown={(event) => event.stopPropagation()}
  role="presentation"
>
  <div class="screen" {@attach (element) => untrack(() => mount(element))}></div>
</div>

<style>
  .frame {
    flex: 1 0 auto;
    min-width: 0;
    padding: 0.6rem 0.2rem 0.6rem 0.7rem;
    border-radius: var(--radius);
    display: flex;
    min-height: 17rem;
  }
  .frame:focus-within {
    outline: 2px solid var(--accent);
  }
  .screen {
    flex: 1;
    contain: size;
    font-family: var(--mono);
  }
  .screen :global(.xterm-viewport) {
    background: none;
  }
</style>
