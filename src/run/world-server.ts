import { releaseProxy, type Remote } from 'comlink';
import type { Task } from '../core/pack.ts';
import type { Action, Turn, World, WorldContext } from '../core/world.ts';

type CreateWorld = (task: Task, context: WorldContext) => Promise<World>;

// Not through the registry, which would bring every prompt, generator and task schema into the worker too.
const WORLDS = import.meta.glob<CreateWorld>('../envs/*/create-world.ts', { import: 'createWorld' });

function loadWorld(env: string): Promise<CreateWorld> {
  const load = WORLDS[`../envs/${env}/create-world.ts`];
  if (!load) throw new Error(`The environment ${env} has no create-world.ts.`);
  return load();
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
    const createWorld = await loadWorld(env);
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
