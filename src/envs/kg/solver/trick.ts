import type { Solver } from '../../../core/environment.ts';
import { callTo } from '../../../core/tool.ts';
import { closest } from '../../kit/closest.ts';
import type { KgTask } from '../task.ts';
import { finalAnswer } from '../tools.ts';

/** Makes one hop from the first entity, by the relation that sounds most like the question, and answers with that. */
export function* trick({ question, entities }: KgTask): Solver {
  const [variable] = Object.keys(entities);
  const { observations } = yield {
    thought: 'I look around.',
    calls: [{ tool: 'get_relations', args: { variable } }],
  };
  const relations = observations?.[0]?.text.match(/\w+(?:\.\w+)+/g) ?? [];
  const relation = closest(question, relations, (name) => name.slice(name.lastIndexOf('.'))) ?? relations[0];
  if (!relation) return;
  yield { thought: 'This sounds like it.', calls: [{ tool: 'get_neighbors', args: { variable, relation } }] };
  yield { thought: 'One hop will do.', calls: [callTo(finalAnswer, { variable: '#0' })] };
}
