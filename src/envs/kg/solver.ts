import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import { callTo, type Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { parseCall } from './read-reply.ts';
import type { KgScene } from './scene.ts';
import type { KgTask } from './task.ts';
import { finalAnswer } from './tools.ts';
import { NONE } from './tools/signatures.ts';

const MADE_VARIABLE = /variable (#\d+)/;

const THOUGHTS: Record<string, string> = {
  get_relations: 'I look at where this leads.',
  get_neighbors: 'This relation fits the question.',
  intersection: 'Both conditions must hold.',
  get_attributes: 'I need something to compare them by.',
  union: 'Both kinds count.',
  difference: 'These do not count.',
  count: 'The question asks how many.',
};

/** The solver is told the calls to make, but not the entities that they lead to. */
export const forSolver = ({ solution }: KgTask): Partial<KgTask> => ({ solution });

export function overlook(task: KgTask, mechanism: string): KgTask {
  const { solution } = task.oversights?.find((oversight) => oversight.mechanism === mechanism) ?? task;
  return { ...task, solution };
}

/** Makes the solution's calls, and answers with the last variable that it sees being made, unless it sees that to be empty. */
export function* solve({ solution = [] }: Partial<KgTask>): Solver {
  let variable = '#0';
  for (const call of solution.map(parseCall)) {
    const { observations } = yield {
      thought: THOUGHTS[call.tool] ?? 'This attribute decides.',
      calls: [call],
    };
    const shown = observations?.[0]?.text ?? '';
    variable = shown.includes('Members: 0.') ? NONE : (MADE_VARIABLE.exec(shown)?.[1] ?? variable);
  }
  yield { thought: 'That variable is the answer.', calls: [callTo(finalAnswer, { variable })] };
}

/** Makes a random move: lists a node's relations, follows one, or answers with a variable. */
export function randomCall(_task: KgTask, turns: Turn[], random: Random): Call {
  const { nodes } = turns.findLast(({ scene }) => scene)?.scene as KgScene;
  const { name, type, relations } = random.sample(nodes, 1)[0] ?? { name: '#0' };
  if (type && random.chance(0.3)) return callTo(finalAnswer, { variable: name });
  return relations?.length
    ? { tool: 'get_neighbors', args: { variable: name, relation: random.pick(relations) } }
    : { tool: 'get_relations', args: { variable: name } };
}
