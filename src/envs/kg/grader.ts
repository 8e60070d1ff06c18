import { count } from '../../lib/words.ts';
import { fail, type Verdict } from '../kit/verdict.ts';
import type { KgTask } from './task.ts';

const NAMES_TOLD = 5;

/** The variable that the agent named as its answer. */
export interface Answer {
  name: string;
  /** The ids of its members or, for a count, the number. */
  members: string[];
  isCount: boolean;
}

export function describeExpected({ answer, answerNames: names = answer }: KgTask): string {
  const more = names.length > NAMES_TOLD ? ` and ${names.length - NAMES_TOLD} more` : '';
  return `The right answer is ${names.slice(0, NAMES_TOLD).join(', ')}${more}.`;
}

export function describeMembers(size: number, right: number): string {
  if (size === 0) return 'is empty';
  if (size === 1) return `holds one ${right ? 'right' : 'wrong'} thing`;
  return `holds ${count(size, 'thing')}, ${right || 'none'} of them right`;
}

/** The score is the F1 between the answer's members and the expected ones. With no answer it is 0. */
export function grade(task: KgTask, answer?: Answer): Verdict {
  if (!answer) return { ...fail(describeExpected(task)), metrics: { EM: 0, executability: 0 } };
  const { name, members, isCount } = answer;
  const [found, wanted] = [new Set(members), new Set(task.answer)];
  const right = [...found].filter((member) => wanted.has(member)).length;
  const score = (2 * right) / (found.size + wanted.size);
  const given = isCount ? `is the number ${members[0]}` : describeMembers(found.size, right);
  return {
    score,
    reason:
      score === 1
        ? `${name} is exactly the answer.`
        : `The agent answered with the variable ${name}, which ${given}. ${describeExpected(task)}`,
    metrics: { EM: Number(score === 1), executability: Number(found.size > 0) },
  };
}
