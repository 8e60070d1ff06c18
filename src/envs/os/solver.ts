import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import { callTo, type Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { WORK_FOLDER } from '../../engines/shell/shell.ts';
import { solveTariff } from '../kit/tariff.ts';
import { without } from '../kit/tariff/price.ts';
import { printedBy } from './world/observation.ts';
import { RELEASES } from './release.ts';
import type { OsTask } from './task.ts';
import { answerAction, bashAction, finishAction } from './tools.ts';

export const SHIPMENTS_FILE = `${WORK_FOLDER}/shipments.csv`;

const PLACEHOLDER = /<<(\w+)>>/g;
const PATH = /\/[\w./-]*\w/g;
const LOOKS = ['ls', 'ls -l', 'cat', 'head -n 3', 'wc -l'];

/** The line by which a hard task's solution says which mechanism it leaves unhandled. */
export const NOTHING_OVERLOOKED = 'skip=nothing';

export const overlook = (task: OsTask, mechanism: string): OsTask => ({
  ...task,
  tariff: task.tariff && without(task.tariff, mechanism),
  solution: task.solution.map((step) => ({
    ...step,
    command: step.command.replace(NOTHING_OVERLOOKED, `skip=${mechanism}`),
  })),
});

/**
 * For a built-in task the solver is told the commands to run, but not what they print. An empty `check` tells it that
 * the request is for a change, and is not a question.
 */
export function forSolver({ release, solution, check, tariff }: OsTask): Partial<OsTask> | undefined {
  if (tariff) return { tariff };
  if (!RELEASES[release].generated || solution.length === 0) return undefined;
  return check.kind === 'state' ? { solution, check: { kind: 'state', probes: [] } } : { solution };
}

/**
 * Runs the task's solution, feeding each output into the later commands, and answers with the last line printed.
 * A few official questions come with no solution, so for those it answers with the label in `check`.
 */
export function* solve({ solution = [], check, tariff }: Partial<OsTask>): Solver {
  if (tariff) {
    const answer = yield* solveTariff(tariff, (skip, count) =>
      callTo(bashAction, { script: `tail -n +${skip + 2} ${SHIPMENTS_FILE} | head -n ${count}` }),
    );
    return void (yield { thought: 'That is their total.', calls: [callTo(answerAction, { answer })] });
  }
  const seen = new Map<string, string>();
  let printed = '';
  for (const { thought, command, name } of solution) {
    const script = command.replace(PLACEHOLDER, (whole, key: string) => seen.get(key) ?? whole);
    const { observations } = yield { thought, calls: [callTo(bashAction, { script })] };
    printed = printedBy(observations?.[0]?.text);
    if (name) seen.set(name, printed);
  }
  if (solution.length === 0 && check?.kind === 'answer') {
    yield {
      thought: "This answer is copied from the task's label.",
      calls: [callTo(answerAction, { answer: check.answer })],
    };
  } else if (check?.kind === 'state' || !printed) {
    yield { thought: 'The change is made.', calls: [callTo(finishAction, { thought: 'Done.' })] };
  } else {
    // On a terminal, some tools print a warning first.
    const answer = printed.slice(printed.lastIndexOf('\n') + 1);
    yield { thought: 'That output is the answer.', calls: [callTo(answerAction, { answer })] };
  }
}

/** Looks at a path that the task names, or answers with a word that it has seen. */
export function randomCall({ request }: OsTask, turns: Turn[], random: Random): Call {
  if (random.chance(0.3)) {
    const words = printedBy(turns.at(-1)?.observations?.[0]?.text).match(/\S+/g) ?? ['0'];
    return callTo(answerAction, { answer: random.pick(words) });
  }
  return callTo(bashAction, { script: `${random.pick(LOOKS)} ${random.pick(request.match(PATH) ?? ['.'])}` });
}
