import * as z from 'zod/mini';
import { SandboxesFell } from '../../../../engines/sandbox/crash.ts';
import { openSandbox, type Sandbox } from '../../../../engines/sandbox/frame.ts';
import { IdlePool } from '../../../../lib/idle-pool.ts';
import { withinFairly } from '../../../../lib/fair-timer.ts';
import { abortable } from '../../../../core/abortable.ts';
import code from './frame/main.ts?script';
import type { Drawn } from '../scene.ts';
import style from './sites/sites.css?raw';
import type { LiveTask } from '../task.ts';
import type { Command } from '../tools.ts';

const SILENCE_MS = 30_000;
const IDLE_MS = 10_000;
/** How often one order is tried. Code that fills the memory crashes the sandboxes twice before it is blamed. */
const MOST_TRIES = 5;

const sightSchema = z.object({
  /** What the command did, or why it did nothing. */
  told: z.string(),
  failed: z.boolean(),
  route: z.string(),
  title: z.string(),
  lines: z.array(z.string()),
  page: z.custom<Drawn>(Array.isArray),
  state: z.unknown(),
});
export type Sight = z.infer<typeof sightSchema>;

/** Everything that a site is given. The task's checks never enter the sandbox. */
export type Opening = Pick<LiveTask, 'site' | 'state' | 'notice'>;

/** A sandbox that holds one site at a time. */
export interface Site {
  /** Opens a site afresh or carries out a command, and looks at the page. */
  drive(order: Opening | Command): Promise<Sight>;
  close(): void;
}

/** Starting a frame costs as much as dozens of steps, so one that ended well waits a while for the next episode. */
const idle = new IdlePool<Sandbox>({
  stop: (sandbox) => sandbox.close(),
  isAlive: ({ life }) => !life.aborted,
  idleMs: IDLE_MS,
});

async function ask({ port, life }: Sandbox, order: Opening | Command): Promise<Sight> {
  const reply = new Promise<MessageEvent>((resolve) => (port.onmessage = resolve));
  port.postMessage(order);
  const event = await withinFairly(abortable(reply, life), SILENCE_MS);
  if (!event)
    throw new Error(`The site did not answer for ${SILENCE_MS / 1000} s. Its sandbox may have crashed.`);
  const sight = sightSchema.safeParse(event.data).data;
  if (!sight) throw new Error(`The site failed: ${String(event.data)}`);
  return sight;
}

/** If another episode's code crashes the sandboxes, the site is opened anew and given its earlier orders again. */
export function openSite(): Site {
  const done: (Opening | Command)[] = [];
  let sandbox: Sandbox | undefined;
  let reusable = false;
  let closed = false;

  async function attempt(order: Opening | Command): Promise<Sight> {
    const earlier = sandbox ? [] : done;
    if (!closed)
      sandbox ??= idle.take() ?? (await openSandbox({ code, given: { style }, title: 'Site', forms: true }));
    if (closed || !sandbox) {
      sandbox?.close();
      throw new Error('The site was closed.');
    }
    const frame = sandbox;
    for (const each of earlier) await ask(frame, each);
    return ask(frame, order);
  }

  return {
    async drive(order) {
      reusable = false;
      for (let tries = 1; ; tries++) {
        try {
          const sight = await attempt(order);
          done.push(order);
          reusable = true;
          return sight;
        } catch (error) {
          if (!(error instanceof SandboxesFell) || tries === MOST_TRIES) throw error;
          sandbox = undefined;
        }
      }
    },
    close() {
      if (closed) return;
      closed = true;
      if (sandbox && reusable) idle.put(sandbox);
      else sandbox?.close();
      sandbox = undefined;
    },
  };
}
