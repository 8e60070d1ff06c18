import { changesBetween, findExcess, WORKSPACE, type Changes, type Files } from '../files/workspace.ts';
import { parentOf } from '../shell/lite/files.ts';
import { LiteShell } from '../shell/lite/lite-shell.ts';
import { isForTooMuchInput } from '../shell/lite/memory.ts';
import { cut } from './messages.ts';

export interface CommandResult {
  /** Both output streams. It ends with the reason, if the command was stopped or its files were refused. */
  output: string;
  exitCode: number;
  changedFiles: Changes;
  /** True if the command was stopped at its time limit. */
  timedOut?: boolean;
  /** True if a tool such as `sed` refused its input for its size. */
  inputTooLarge?: boolean;
}

/** Runs each command in a new lite shell, with the workspace as its working folder. */
export class WorkspaceShell extends LiteShell {
  async runOn(command: string, files: Files, seconds: number): Promise<CommandResult> {
    await this.reset();
    const { store } = this.machine.fs;
    store.mkdirSync(WORKSPACE);
    for (const [name, bytes] of files) {
      store.mkdirSync(parentOf(`${WORKSPACE}/${name}`), { recursive: true });
      store.writeFileSync(`${WORKSPACE}/${name}`, bytes);
    }
    const { stdout, stderr, exitCode, timedOut } = await this.runProcess(
      ['bash', '-c', command],
      WORKSPACE,
      seconds,
    );
    const output = cut(stdout + stderr);
    const limits = { timedOut, inputTooLarge: (await this.takeGaps()).some(isForTooMuchInput) };

    const after: Files = new Map();
    for (const path of store.getAllPaths()) {
      if (path.startsWith(`${WORKSPACE}/`) && (await store.lstat(path)).isFile)
        after.set(path.slice(WORKSPACE.length + 1), await store.readFileBuffer(path));
    }
    const changedFiles = changesBetween(files, after);
    const refusal = timedOut
      ? 'The command was stopped, as it did not end.'
      : findExcess(files, changedFiles);
    if (!refusal) return { output, exitCode, changedFiles, ...limits };
    return {
      ...limits,
      output: `${output}${refusal} The workspace is as it was before this call.\n`,
      exitCode: exitCode || 1,
      changedFiles: new Map(),
    };
  }
}
