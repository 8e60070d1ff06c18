import { wrap } from 'comlink';
import type { Files } from '../files/workspace.ts';
import { MAX_COMMAND_BYTES, TIMED_OUT } from '../shell/shell.ts';
import { withinFairly } from '../../lib/fair-timer.ts';
import { pooled } from '../../lib/idle-pool.ts';
import { failureOf } from '../../lib/worker-failure.ts';
import type { Moment } from './messages.ts';
import type { CommandResult } from './workspace-shell.ts';

export type { CommandResult };

/** What the worker exposes. */
export interface CommandService {
  ready(): void;
  run(command: string, files: Files, seconds: number, moment: Moment): Promise<CommandResult>;
}

const DEFAULT_SECONDS = 30;
/**
 * The shell stops its own commands when their time is up. If it is this much later than that, it is stuck in code
 * that it cannot interrupt.
 */
const GRACE_MS = 2000;

class Stuck extends Error {}

const withShell = pooled(async () => {
  const worker = new Worker(new URL('../../../workers/command.ts', import.meta.url), { type: 'module' });
  const [shell, failure] = [wrap<CommandService>(worker), failureOf(worker, "The shell's worker")];
  // Loading does not count towards a command's time.
  await Promise.race([shell.ready(), failure]);
  return { shell, failure, stop: () => worker.terminate() };
});

const refuse = (output: string, exitCode: number): CommandResult => ({
  output: `${output}\n`,
  exitCode,
  changedFiles: new Map(),
});

/**
 * Runs a command line in `/workspace`, on the lite shell, which has no network. Only files are kept for the next
 * call.
 */
export async function runCommand(
  command: string,
  files: Files,
  seconds = DEFAULT_SECONDS,
  moment: Moment = { seed: 0, call: 0 },
): Promise<CommandResult> {
  if (command.length > MAX_COMMAND_BYTES)
    return refuse(`A command may have at most ${MAX_COMMAND_BYTES} characters.`, 1);
  try {
    return await withShell(async ({ shell, failure }) => {
      const running = Promise.race([shell.run(command, files, seconds, moment), failure]);
      return (await withinFairly(running, seconds * 1000 + GRACE_MS)) ?? Promise.reject(new Stuck());
    });
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    const reason = `The command was stopped after ${seconds} s. The workspace is as it was before this call.`;
    return { ...refuse(reason, TIMED_OUT), timedOut: true };
  }
}
