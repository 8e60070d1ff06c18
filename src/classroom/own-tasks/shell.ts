import { WORK_FOLDER } from '../../common/shell/shell.ts';
import { shorten } from '../../common/words.ts';
import { InputError } from '../../core/errors.ts';
import type { OsTask, Script } from '../../envs/os/task.ts';
import { prove, type Proof } from './pack.ts';

/** It needs an answer or a check. */
export interface ShellDraft {
  request: string;
  setUp: string;
  answer: string;
  /** Passes by exiting with 0. The agent's answer is its `$1`. */
  check: string;
  solution: string;
}

const ENTER = `mkdir -p ${WORK_FOLDER} && cd ${WORK_FOLDER}`;

const inWorkFolder = (code: string): Script => ({ language: 'bash', code: `${ENTER}\n${code}` });

export async function buildShellTask(id: string, draft: ShellDraft, signal: AbortSignal): Promise<Proof> {
  const [request, answer, check, solution] = [
    draft.request.trim(),
    draft.answer.trim(),
    draft.check.trim(),
    draft.solution.trim(),
  ];
  if (!request) throw new InputError('Write the task.');
  if (Boolean(answer) === Boolean(check))
    throw new InputError('Give either the answer or a check, not both or neither.');
  const task: OsTask = {
    id,
    title: shorten(request, 200),
    release: 'built-in',
    request: `${request}\nYou start in ${WORK_FOLDER}.`,
    // A set-up that goes on past a failed command would build another task than the one that was meant.
    init: [inWorkFolder(`set -e\n${draft.setUp}`)],
    start: ENTER,
    check: check
      ? { kind: 'scripts', steps: [inWorkFolder(check)] }
      : { kind: 'answer', answer, strip: true },
    solution: solution ? [{ thought: "This is the task's own solution.", command: solution }] : [],
  };
  return prove('os', task, signal);
}
