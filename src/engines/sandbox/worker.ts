import { withinFairly } from '../../lib/fair-timer.ts';
import { openSandbox, type Sandbox } from './frame.ts';

/**
 * The only code that runs in the frame's document. It uses a `data:` URL, because a `blob:` module worker does not
 * start in an opaque origin.
 */
const FRAME = `
  const worker = new Worker('data:text/javascript,' + encodeURIComponent(given), { type: 'module' });
  worker.onerror = ({ message }) => port.postMessage(message ?? 'The worker did not load.');
  port.onmessage = ({ data, ports }) => (data ? ports[0].postMessage(null) : worker.postMessage(null, ports));`;
const ANSWER_MS = 5000;

export interface SandboxWorker {
  /** The frame. Its port gives a sentence if the worker fails. */
  sandbox: Sandbox;
  /** The other end of the port that the worker gets with its first message. What comes from it is not to be trusted. */
  port: MessagePort;
}

/** Starts an ES module as a worker in a sandbox of its own. */
export async function openSandboxWorker(code: string, title: string): Promise<SandboxWorker> {
  const sandbox = await openSandbox({ code: FRAME, given: code, title });
  const { port1, port2 } = new MessageChannel();
  sandbox.port.postMessage(null, [port2]);
  return { sandbox, port: port1 };
}

/**
 * Whether the frame still answers, however busy its worker is. The browser runs all of a page's sandboxes in one
 * process, and tells nobody when that dies for want of memory.
 */
export async function isStanding({ sandbox }: Pick<SandboxWorker, 'sandbox'>): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  sandbox.port.postMessage('Are you there?', [port2]);
  const answer = await withinFairly(new Promise((resolve) => (port1.onmessage = resolve)), ANSWER_MS);
  port1.close();
  return answer !== undefined;
}
