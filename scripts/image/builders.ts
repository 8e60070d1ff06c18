// The ways to run system.sh, which needs Debian 12 and some kind of root.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

const SYSTEM = path.join(import.meta.dirname, 'system.sh');
const DEBIAN = 'docker.io/library/debian:12';
const OS_RELEASE = '/etc/os-release';
/** A user's own PATH lacks the folders of chroot and mke2fs. */
const ENVIRONMENT = { ...process.env, PATH: [process.env.PATH, '/usr/sbin', '/sbin'].join(path.delimiter) };
/** The image's files have several owners, so the namespace maps the user's range in /etc/subuid too. */
const AS_ROOT = ['--map-auto', '--map-root-user'];

export interface Builder {
  where: string;
  /** Why it cannot be used on this machine, if it cannot. */
  obstacle(): string | undefined;
  /** Leaves the results of system.sh in `folder`. */
  build(folder: string, flags: string[]): Promise<void>;
}

const lastLines = (text: string, count: number): string => text.trim().split('\n').slice(-count).join('\n');

/** What a command says if it fails. */
function failureOf(command: string, ...args: string[]): string | undefined {
  const { error, status, stderr } = spawnSync(command, args, { encoding: 'utf8', env: ENVIRONMENT });
  if (error) return `${command} is not installed`;
  return status === 0 ? undefined : lastLines(stderr, 1) || `${command} failed`;
}

/** Ctrl-C stops the command with `stopSignal`, and spares this process, which then cleans up. */
async function run(
  command: string,
  args: string[],
  cwd?: string,
  stopSignal: NodeJS.Signals = 'SIGINT',
): Promise<string> {
  const running = promisify(execFile)(command, args, { cwd, env: ENVIRONMENT, maxBuffer: Infinity });
  const onInterrupt = (): boolean => running.child.kill(stopSignal);
  process.once('SIGINT', onInterrupt);
  try {
    return (await running).stdout.trim();
  } catch (cause) {
    const { stdout = '', stderr = '' } = cause as { stdout?: string; stderr?: string };
    throw new Error(`${lastLines(stdout, 8)}\n${lastLines(stderr, 8)}\n\nThe build stopped.`.trim(), {
      cause,
    });
  } finally {
    process.off('SIGINT', onInterrupt);
  }
}

function obstacleOnThisSystem(): string | undefined {
  const isDebian12 = existsSync(OS_RELEASE) && readFileSync(OS_RELEASE, 'utf8').includes('=bookworm\n');
  return isDebian12 ? failureOf('mke2fs', '-V') && 'it needs the package e2fsprogs' : 'this is not Debian 12';
}

const root: Builder = {
  where: 'as root',
  obstacle: () => obstacleOnThisSystem() ?? (process.getuid?.() === 0 ? undefined : 'you are not root'),
  build: async (folder, flags) => void (await run('bash', [SYSTEM, ...flags], folder)),
};

const unshare: Builder = {
  where: 'in a user namespace',
  obstacle() {
    const failure = failureOf('unshare', ...AS_ROOT, 'true');
    const cure = 'It needs user namespaces, the package uidmap, and your line in /etc/subuid and /etc/subgid';
    return obstacleOnThisSystem() ?? (failure && `${failure}. ${cure}`);
  },
  build: async (folder, flags) => void (await run('unshare', [...AS_ROOT, 'bash', SYSTEM, ...flags], folder)),
};

/** Files are copied in and out, because a shared folder on macOS or Windows does not keep their owners. */
function container(engine: string): Builder {
  const script =
    'apt-get update && apt-get install --yes e2fsprogs && mkdir /results && cd /results && bash /recipe/system.sh "$@"';
  return {
    where: `in a ${engine} container`,
    obstacle: () => failureOf(engine, 'info'),
    async build(folder, flags) {
      const id = await run(engine, [
        'create',
        '--cap-add=SYS_CHROOT',
        DEBIAN,
        'bash',
        '-c',
        script,
        '-',
        ...flags,
      ]);
      try {
        await run(engine, ['cp', import.meta.dirname, `${id}:/recipe`]);
        // The client would only pass SIGINT on to the container's first process, which ignores it.
        await run(engine, ['start', '--attach', id], folder, 'SIGKILL');
        await run(engine, ['cp', `${id}:/results/.`, folder]);
      } finally {
        await run(engine, ['rm', '--force', id]);
      }
    },
  };
}

const BUILDERS = { root, unshare, docker: container('docker'), podman: container('podman') };

/** The builder that is named, or else the first that this machine can use. */
export function chooseBuilder(wanted?: string): Builder {
  const candidates = Object.entries(BUILDERS).filter(([name]) => wanted === undefined || name === wanted);
  if (candidates.length === 0) {
    throw new Error(`--using takes one of ${Object.keys(BUILDERS).join(', ')}, not "${wanted}".`);
  }
  const obstacles: string[] = [];
  for (const [name, builder] of candidates) {
    const obstacle = builder.obstacle();
    if (!obstacle) return builder;
    obstacles.push(`  ${name}: ${obstacle}`);
  }
  throw new Error(
    `The image cannot be built here.\n${obstacles.join('\n')}\n` +
      'Start Docker or Podman, or get an image file from someone who has one, and drop it on the page or pass --image FILE.',
  );
}
