import { proxy, wrap } from 'comlink';
import { InputError } from '../../core/errors.ts';
import { UnsupportedError } from '../../core/world.ts';
import { imageAt } from './linux/download.ts';
import { MANIFEST_FILE } from './linux/image.ts';
import { ENGINES, type EngineName, type Shell } from './shell.ts';
import type { Container } from './webcontainer/container.ts';
import type { ContainerPort } from './webcontainer/mirror.ts';
import { WorkerShell, type Host } from './worker-shell.ts';

/** Where the page looks for the image, relative to itself. */
const IMAGE_PATH = 'image/';
const IDLE_MS = 30_000;

/** What the engines' workers expose. */
export type StartLinux = (image: string) => Promise<Shell>;
export type StartLite = (container?: ContainerPort) => Promise<Shell>;

export interface EngineChoice {
  engine: EngineName;
  image: string;
}

/** A shell on loan, to be reset before use and closed after it. */
export interface OpenShell {
  shell: Shell;
  close(): Promise<void>;
}

const idle = new Map<WorkerShell, { key: string; timer: ReturnType<typeof setTimeout> }>();

/** A server that answers every address with its own page serves no image. */
async function isServed(image: string): Promise<boolean> {
  try {
    JSON.parse(new TextDecoder().decode(await imageAt(image)(MANIFEST_FILE)));
    return true;
  } catch {
    return false;
  }
}

/** Reads a run's options. With no engine named it is `linux` if an image is named or served, or else `lite`. */
export async function chooseEngine(options: Record<string, string>): Promise<EngineChoice> {
  const image = URL.parse(options.image || IMAGE_PATH, document.baseURI)?.href;
  if (!image) throw new InputError(`The image's address, "${options.image}", is not a URL.`);
  const wanted = options.engine || (options.image || (await isServed(image)) ? 'linux' : 'lite');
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

function takeIdle(key: string): WorkerShell | undefined {
  for (const [shell, kept] of idle) {
    if (kept.key !== key) continue;
    clearTimeout(kept.timer);
    idle.delete(shell);
    return shell;
  }
  return undefined;
}

/** An engine in a worker of its own. A closed one is kept for a while, as resetting is quicker than starting. */
export async function openShell({ engine, image }: EngineChoice): Promise<OpenShell> {
  if (engine === 'webcontainer') {
    return openContainerShell(await (await import('./webcontainer/container.ts')).Container.borrow());
  }
  if (engine === 'linux' && !isSecureContext) {
    throw new UnsupportedError(
      'The linux engine needs a page on https or localhost. Choose the lite engine.',
    );
  }
  const key = engine === 'linux' ? image : engine;
  const shell = takeIdle(key) ?? new WorkerShell(engine === 'linux' ? hostLinux(image) : hostLite());
  function retire(): void {
    idle.delete(shell);
    shell.terminate();
  }
  return {
    shell,
    async close() {
      if (!shell.reusable) return retire();
      idle.set(shell, { key, timer: setTimeout(retire, IDLE_MS) });
      await shell.halt();
    },
  };
}
