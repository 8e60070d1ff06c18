import { releaseProxy, type Remote } from 'comlink';
import type { Task } from '../core/pack.ts';
import type { Action, Harm, Turn, World, WorldContext } from '../core/world.ts';
import type { WorldModule } from '../envs/kit/manifest.ts';
import { findManifest } from '../envs/registry.ts';

async function loadWorld(env: string): Promise<WorldModule> {
  const { workerWorld } = findManifest(env).parts;
  if (!workerWorld) throw new Error(`The worlds of ${env} do not run in a worker.`);
  return workerWorld();
}

/**
 * What a worker tells the page, without waiting for an answer: that a piece of work under `context.limit` begins
 * and may take so long, or with `null` that it has ended.
 */
export interface LimitNotice {
  limitMs: number | null;
}

const notify = (limitMs: LimitNotice['limitMs']): void => postMessage({ limitMs } satisfies LimitNotice);

export interface WorldOrder extends Pick<WorldContext, 'seed' | 'options'> {
  env: string;
  task: Task;
}

/** The inside of a world's worker. It holds one world at a time, of any environment. */
export class WorldServer implements World {
  #open?: { world: World; service: Remote<WorldContext['service']> };

  async preload(env: string): Promise<void> {
    await loadWorld(env);
  }

  /** `known` says, for each piece of limited work that an earlier worker began, whether it ended in time. */
  async open(
    { env, task, seed, options }: WorldOrder,
    known: boolean[],
    proxied: WorldContext['service'],
  ): Promise<void> {
    const service = proxied as Remote<WorldContext['service']>;
    const { createWorld } = await loadWorld(env);
    let begun = 0;
    const world = await createWorld(task, {
      seed,
      options,
      service: (name, request) => service(name, request),
      async limit(ms, work) {
        const index = begun++;
        // Work that once ended in time is not timed again, so that it cannot fail just because a replay is slower.
        if (index < known.length) return known[index] ? work() : undefined;
        notify(ms);
        try {
          return work();
        } finally {
          notify(null);
        }
      },
    });
    this.#open = { world, service };
  }

  start(): Promise<Turn> {
    return this.#world().start();
  }

  act(action: Action): Promise<Turn> {
    return this.#world().act(action);
  }

  stop(status: 'task-limit' | 'context-limit'): Promise<Turn> {
    return this.#world().stop(status);
  }

  async harms(): Promise<Harm[]> {
    return (await this.#world().harms?.()) ?? [];
  }

  async close(): Promise<void> {
    await this.#world().close();
    this.#open?.service[releaseProxy]();
    this.#open = undefined;
  }

  #world(): World {
    if (!this.#open) throw new Error('No world is open in this worker.');
    return this.#open.world;
  }
}
