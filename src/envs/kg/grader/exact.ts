import { OVERLOOKED } from '../../kit/hard.ts';
import { fail, pass, type Verdict } from '../../kit/verdict.ts';
import { describeExpected, describeMembers } from '../grader.ts';
import type { KgScene } from '../scene.ts';
import type { KgTask } from '../task.ts';
import { NONE } from '../tools/signatures.ts';

/** A hard task is all or nothing. An empty variable says that there is no answer, as the word does. */
export function gradeExactly(task: KgTask, answer: KgScene['answer']): Verdict {
  const expected = task.answer.includes(NONE) ? 'The question has no answer.' : describeExpected(task);
  if (!answer) return { ...fail(expected), metrics: { EM: 0, executability: 0 } };
  const { name, members } = answer;
  const found = members.length > 0 ? members : [NONE];
  const equals = (ids: string[]): boolean =>
    ids.length === found.length && ids.every((id) => found.includes(id));
  const metrics = {
    EM: Number(equals(task.answer)),
    executability: Number(members.length > 0 || equals(task.answer)),
  };
  if (metrics.EM)
    return {
      ...pass(members.length > 0 ? `${name} is exactly the answer.` : 'There is indeed no answer.'),
      metrics,
    };

  const right = members.filter((id) => task.answer.includes(id)).length;
  const given =
    name === NONE
      ? 'that there is none'
      : `with the variable ${name}, which ${describeMembers(members.length, right)}`;
  const evidence =
    task.oversights?.find((oversight) => equals(oversight.answer))?.evidence ??
    members.map((id) => task.strays?.[id]).find(Boolean);
  return {
    ...fail(`The agent answered ${given}. ${expected}${evidence ? ` ${OVERLOOKED} ${evidence}.` : ''}`),
    metrics,
  };
}
