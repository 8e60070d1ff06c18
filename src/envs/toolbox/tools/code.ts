import type { CodeRunner } from '../../../engines/code/code-runner.ts';
import type { Moment } from '../../../engines/code/messages.ts';
import type { Changes } from '../../../engines/files/workspace.ts';
import { MOST_SPLIT_MB } from '../../../engines/shell/lite/memory.ts';
import type { Workspace } from '../world/workspace.ts';
import type { Handlers } from '../tools.ts';

const NAMED_CHANGES = 20;
const USE_CODE = `[For more than ${MOST_SPLIT_MB} MB of input, use execute_code.]`;

export function code(
  workspace: Workspace,
  runner: Pick<CodeRunner, 'run'>,
  seed: number,
  onTimeout: () => void,
): Handlers<'execute_code' | 'execute_command'> {
  let calls = 0;
  const nextMoment = (): Moment => ({ seed, call: calls++ });

  function report(changes: Changes, ...parts: (string | false)[]): string {
    workspace.apply(changes);
    const names = [...changes].map(([path, bytes]) => (bytes ? path : `${path} (removed)`));
    const changed =
      names.length > 0 &&
      `[Changed: ${names.slice(0, NAMED_CHANGES).join(', ')}${names.length > NAMED_CHANGES ? ', …' : ''}]`;
    const lines = [...parts, changed].flatMap((part) => (part && part.trimEnd()) || []);
    return lines.join('\n') || '(Nothing was printed.)';
  }
  return {
    async execute_code({ code: source, code_type: language }) {
      const {
        status,
        stdout,
        stderr,
        value,
        changedFiles,
        missing = [],
      } = await runner.run({
        language,
        code: source,
        files: workspace.files,
        moment: nextMoment(),
      });
      if (status === 'timeout') onTimeout();
      const notices = missing.map(
        (name) =>
          `[${name} could not be downloaded, so it cannot be imported. This is not a fault in your code. Do without it.]`,
      );
      return report(changedFiles, ...notices, stdout, value, stderr);
    },
    async execute_command({ command }) {
      const moment = nextMoment();
      const { runCommand } = await import('../../../engines/code/command.ts');
      const {
        output,
        exitCode,
        changedFiles,
        timedOut,
        inputTooLarge = false,
      } = await runCommand(command, workspace.files, undefined, moment);
      if (timedOut) onTimeout();
      return report(
        changedFiles,
        output,
        inputTooLarge && USE_CODE,
        exitCode !== 0 && `[Exit code ${exitCode}]`,
      );
    },
  };
}
