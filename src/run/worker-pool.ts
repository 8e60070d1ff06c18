import { wrap, type Remote } from 'comlink';
import { IdlePool } from '../lib/idle-pool.ts';
import { lookUpManifest } from '../envs/registry.ts';
import type { LimitNotice, WorldServer } from './world-server.ts';

export interface WorldWorker {
  server: Remote<WorldServer>;
  /** Aborted, with the reason, once the worker has crashed or been ended. */
  life: AbortSignal;
  end(reason: Error): void;
  /** Hears the worker's notices, which keep their order with its answers. */
  onLimit?(ms: LimitNotice['limitMs']): void;
}

const idle = new IdlePool<WorldWorker>({
  stop: (worker) => worker.end(new Error('The worker was idle.')),
  isAlive: ({ life }) => !life.aborted,
});

function spawn(): WorldWorker {
  const worker = new Worker(new URL('../../workers/world.ts', import.meta.url), { type: 'module' });
  const life = new AbortController();
  function end(reason: Error): void {
    worker.terminate();
    life.abort(reason);
  }
  worker.addEventListener('error', ({ message }) =>
    end(new Error(`The world's worker crashed: ${message ?? 'it did not load'}.`)),
  );
  const spawned: WorldWorker = { server: wrap<WorldServer>(worker), life: life.signal, end };
  worker.addEventListener('message', ({ data: { limitMs } }: MessageEvent<Partial<LimitNotice>>) => {
    if (limitMs !== undefined) spawned.onLimit?.(limitMs);
  });
  return spawned;
}

/** A warm worker if there is one: loading a world's code costs far more than opening a task. */
export function takeWorker(): WorldWorker {
  return idle.take() ?? spawn();
}

export function returnWorker(worker: WorldWorker): void {
  idle.put(worker);
}

/** Starts loading a world's code, so that it overlaps with loading the tasks. Opening the world reports any failure. */
export function warmWorker(env: string): void {
  if (!lookUpManifest(env)?.parts.workerWorld) return;
  const worker = takeWorker();
  worker.server.preload(env).catch(() => undefined);
  returnWorker(worker);
}
