import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';

/**
 * Keeps two launchers from one file. Each puts `FILE.PID.lock` beside it, and then looks for another's. So no two can
 * both find themselves alone, and what a killed one has left can be removed without a race.
 */

const RETRY_MS = 50;
/** Two that start together see each other, and both step back. They try again after pauses of random lengths. */
const TRIES = 5;
/** A host that restarts its server may start the new one while the old one is still writing its last episode. */
const TRIES_WHILE_ENDING = 200;
const ENDING = ' ending';

const BESIDE = ['part', 'resume', 'lock'] as const;

export interface Lock {
  /** Makes a launcher that comes now wait for this one, where it would be refused. */
  announceEnd(): void;
  release(): void;
}

/** The name of a working file of one process. The next holder of the lock removes it, if that process is killed. */
export const beside = (file: string, kind: (typeof BESIDE)[number], pid = process.pid): string =>
  `${file}.${pid}.${kind}`;

function clear(file: string, pid?: number): void {
  for (const kind of BESIDE) rmSync(beside(file, kind, pid), { force: true });
}

function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

/** Linux tells when a process began, which sets it apart from a later one with its id, and whether it is a zombie. */
function statusOf(pid: number): { isDead: boolean; began: string } | undefined {
  const fields = textOf(`/proc/${pid}/stat`)?.split(') ').at(-1)?.split(' ');
  return fields && { isDead: fields[0] === 'Z', began: fields[19] ?? '' };
}

function isRunning(pid: number, began?: string): boolean {
  const status = statusOf(pid);
  if (status) return !status.isDead && (!began || began === status.began);
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function findRival(file: string): { pid: number; isEnding: boolean } | undefined {
  const start = `${path.basename(file)}.`;
  for (const name of readdirSync(path.dirname(file))) {
    const pid = Number(name.startsWith(start) && /^(\d+)\.lock$/.exec(name.slice(start.length))?.[1]);
    const text = pid && pid !== process.pid ? textOf(beside(file, 'lock', pid)) : undefined;
    if (text === undefined) continue;
    if (isRunning(pid, text.split(' ')[0])) return { pid, isEnding: text.endsWith(ENDING) };
    clear(file, pid);
  }
  return undefined;
}

/** `name` is the file as the user gave it. */
export async function lockFile(file: string, name: string, signal?: AbortSignal): Promise<Lock> {
  const own = beside(file, 'lock');
  const began = statusOf(process.pid)?.began ?? '';
  for (let tries = 1; ; tries++) {
    try {
      writeFileSync(own, began);
    } catch (error) {
      clear(file);
      throw error;
    }
    const rival = findRival(file);
    if (!rival) break;
    rmSync(own);
    if (tries >= (rival.isEnding ? TRIES_WHILE_ENDING : TRIES)) {
      throw new InputError(
        `--out: another Benchtop (process ${rival.pid}) is writing ${name}. Stop it, or give another --out. If there is none, delete ${beside(file, 'lock', rival.pid)}.`,
      );
    }
    await setTimeout(Math.random() * RETRY_MS, undefined, { signal });
  }
  let isHeld = true;
  function release(): void {
    isHeld = false;
    process.off('exit', release);
    clear(file);
  }
  process.on('exit', release);
  return {
    announceEnd() {
      try {
        if (isHeld) writeFileSync(own, began + ENDING, { flag: 'r+' });
      } catch {
        // The other is then refused, and no harm is done.
      }
    },
    release,
  };
}
