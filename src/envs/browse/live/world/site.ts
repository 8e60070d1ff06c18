import * as z from 'zod/mini';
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

export async function openSite(): Promise<Site> {
  const sandbox = idle.take() ?? (await openSandbox({ code, given: { style }, title: 'Site', forms: true }));
  const { port, life } = sandbox;
  let reusable = false;
  let closed = false;
  return {
    async drive(order) {
      if (closed) throw new Error('The site was closed.');
      reusable = false;
      const reply = new Promise<MessageEvent>((resolve) => (port.onmessage = resolve));
      port.postMessage(order);
      const event = await withinFairly(abortable(reply, life), SILENCE_MS);
      if (!event) throw new Error(`The site did not answer for ${SILENCE_MS / 1000} s.`);
      const sight = sightSchema.safeParse(event.data).data;
      if (!sight) throw new Error(`The site failed: ${String(event.data)}`);
      reusable = true;
      return sight;
    },
    close() {
      if (closed) return;
      closed = true;
      if (reusable) idle.put(sandbox);
      else sandbox.close();
    },
  };
}
