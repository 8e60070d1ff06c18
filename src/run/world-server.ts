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

/** What a world in a worker may ask of the page. */
export interface WorldHost {
  service: WorldContext['service'];
  /** Announces work that may never end. The answer is false if it has overrun before and must be skipped. */
  enter(ms: number): boolean;
  leave(): void;
}

export interface WorldOrder extends Pick<WorldContext, 'seed' | 'options'> {
  env: string;
  task: Task;
}

/** The inside of a world's worker. It holds one world at a time, of any environment. */
export class WorldServer implements World {
  #open?: { world: World; host: Remote<WorldHost> };

  async preload(env: string): Promise<void> {
    await loadWorld(env);
  }

  async open({ env, task, seed, options }: WorldOrder, proxied: WorldHost): Promise<void> {
    const host = proxied as unknown as Remote<WorldHost>;
    const { createWorld } = await loadWorld(env);
    const world = await createWorld(task, {
      seed,
      options,
      service: (name, request) => host.service(name, request),
      async limit(ms, work) {
        if (!(await host.enter(ms))) return undefined;
        const result = work();
        await host.leave();
        return result;
      },
    });
    this.#open = { world, host };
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
    this.#open?.host[releaseProxy]();
    this.#open = undefined;
  }

  #world(): World {
    if (!this.#open) throw new Error('No world is open in this worker.');
    return this.#open.world;
  }
}
