import { abortable } from '../../core/abortable.ts';
import { afterFairly } from '../../lib/fair-timer.ts';
import { onCrash, SandboxesFell } from './crash.ts';
import { BOOTSTRAP, SANDBOX_POLICY } from './policy.ts';

export interface SandboxOrder {
  /** The body of a function of `port` and `given`. It runs in the frame's document. */
  code: string;
  /** The value of the code's `given` parameter. It may be anything that `postMessage` can copy. */
  given?: unknown;
  /** Names the frame to assistive technology. */
  title: string;
  /** The element that the frame fills. Without one, the frame is out of sight and out of the keyboard's reach. */
  parent?: HTMLElement;
  /** Lets `submit` events fire. The policy still keeps a form from being sent. */
  forms?: boolean;
}

export interface Sandbox {
  /** The other end of the code's `port`. What comes from it is not to be trusted. */
  port: MessagePort;
  /** Aborts, with the cause, once the sandbox is closed, has tried to navigate, or is known to have crashed. */
  life: AbortSignal;
  /** Removes the frame, which stops its code and its workers. */
  close(): void;
}

const START_MS = 30_000;
const HEAD = `<!doctype html><html lang="en"><meta http-equiv="Content-Security-Policy" content="${SANDBOX_POLICY}"><title>Sandbox</title>`;
const FILLING = 'display:block;width:100%;height:100%;border:0';
const UNSEEN = 'position:fixed;top:0;left:-200vw;width:800px;height:600px;visibility:hidden';

function addFrame(parent: HTMLElement, attributes: Record<string, string>): Promise<HTMLIFrameElement> {
  const frame = parent.ownerDocument.createElement('iframe');
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return new Promise((resolve) => {
    frame.onload = () => resolve(frame);
    parent.append(frame);
  });
}

/**
 * Runs code in a frame that reaches neither the page's storage nor the network. A frame can be stopped from
 * navigating only by the Content-Security-Policy of the document around it, and the page's own policy must allow some
 * frames. So the sandbox is nested in a second frame, whose policy allows none.
 */
export async function openSandbox({ code, given, title, parent, forms }: SandboxOrder): Promise<Sandbox> {
  const holder = (parent ?? document.body).appendChild(document.createElement('div'));
  holder.style.cssText = parent ? FILLING : UNSEEN;
  holder.inert = !parent;
  const [report, talk] = [new MessageChannel(), new MessageChannel()];
  const life = new AbortController();

  function end(cause: string | Error): void {
    life.abort(typeof cause === 'string' ? new Error(cause) : cause);
    holder.remove();
    talk.port1.close();
  }
  if (!parent) onCrash(() => end(new SandboxesFell()), life.signal);

  async function start(): Promise<void> {
    const srcdoc = `${HEAD}<body style="margin:0;height:100vh;overflow:hidden">`;
    const outer = await addFrame(holder, { title, srcdoc, style: FILLING });
    const inner = await addFrame((outer.contentDocument as Document).body, {
      title: `${title}, in a sandbox`,
      sandbox: forms ? 'allow-scripts allow-forms' : 'allow-scripts',
      srcdoc: `${HEAD}<body><script>${BOOTSTRAP}</script>`,
      style: FILLING,
    });
    inner.onload = () => end('The sandbox tried to navigate away, and was closed.');
    // The target origin must be `*`, because the sandbox's origin is opaque and has no name.
    inner.contentWindow?.postMessage({ code, given }, '*', [report.port2, talk.port2]);
    const { data } = await new Promise<MessageEvent>((resolve) => (report.port1.onmessage = resolve));
    if (data !== null) end(`The sandbox's code failed: ${String(data)}`);
  }

  const cancelTimer = afterFairly(START_MS, () =>
    end(`The sandbox did not start within ${START_MS / 1000} s.`),
  );
  try {
    await abortable(start(), life.signal);
  } catch (error) {
    end('The sandbox did not start.');
    throw error;
  } finally {
    cancelTimer();
    report.port1.close();
  }
  return { port: talk.port1, life: life.signal, close: () => end('The sandbox was closed.') };
}
