import { proxy, wrap } from 'comlink';
import { InputError } from '../../core/errors.ts';
import { UnsupportedError } from '../../core/world.ts';
import { IdlePool } from '../../lib/idle-pool.ts';
import { findImage, SERVED_IMAGE } from './linux/find.ts';
import { ENGINES, type EngineName, type Shell } from './shell.ts';
import type { Container } from './webcontainer/container.ts';
import type { ContainerPort } from './webcontainer/mirror.ts';
import { WorkerShell, type Host } from './worker-shell.ts';

/** What the engines' workers expose. */
export type StartLinux = (image: string) => Promise<Shell>;
export type StartLite = (container?: ContainerPort) => Promise<Shell>;

export interface EngineChoice {
  engine: EngineName;
  image: string;
}

/** A shell borrowed from the pool. Reset it before use, and close it afterwards. */
export interface OpenShell {
  shell: Shell;
  close(): Promise<void>;
}

const idle = new IdlePool<WorkerShell>({ stop: (shell) => shell.terminate() });

/** Reads a run's options. With no engine named it is `linux` if an image is named, kept or served, or else `lite`. */
export async function chooseEngine(options: Record<string, string>): Promise<EngineChoice> {
  const seeks = !options.image && (options.engine || 'linux') === 'linux';
  const found = seeks ? await findImage() : undefined;
  const image = URL.parse(options.image || (found ?? SERVED_IMAGE), document.baseURI)?.href;
  if (!image) throw new InputError(`The image's address, "${options.image}", is not a URL.`);
  const wanted = options.engine || (options.image || found ? 'linux' : 'lite');
  const engine = ENGINES.find((name) => name === wanted);
  if (!engine) throw new InputError(`There is no engine "${wanted}". There are: ${ENGINES.join(', ')}.`);
  return { engine, image };
}

function hostLinux(image: string): Host {
  const worker = new Worker(new URL('../../../workers/linux.ts', import.meta.url), { type: 'module' });
  return { worker, starting: wrap<StartLinux>(worker)(image) };
}

function hostLite(container?: Container): Host {
  const worker = new Worker(new URL('../../../workers/lite.ts', import.meta.url), { type: 'module' });
  return { worker, starting: wrap<StartLite>(worker)(container && proxy(container)) };
}

/** The webcontainer engine on a borrowed container, which closing the shell gives back. */
export function openContainerShell(container: Container): OpenShell {
  const shell = new WorkerShell(hostLite(container));
  return {
    shell,
    async close() {
      shell.terminate();
      container.close();
    },
  };
}

/**
 * Opens an engine in a worker of its own. A closed one is kept for a while, because resetting is quicker than
 * starting.
 */
export async function openShell({ engine, image }: EngineChoice): Promise<OpenShell> {
  if (engine === 'webcontainer') {
    return openContainerShell(await (await import('./webcontainer/container.ts')).Container.borrow());
  }
  if (engine === 'linux' && !isSecureContext) {
    throw new UnsupportedError(
      'The linux engine needs a page on https or localhost. Choose the lite engine.',
    );
  }
  const kind = engine === 'linux' ? image : engine;
  const shell = idle.take(kind) ?? new WorkerShell(engine === 'linux' ? hostLinux(image) : hostLite());
  return {
    shell,
    async close() {
      if (!shell.reusable) return shell.terminate();
      idle.put(shell, kind);
      await shell.halt();
    },
  };
}
