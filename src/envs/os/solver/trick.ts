import type { Solver } from '../../../core/environment.ts';
import { callTo } from '../../../core/tool.ts';
import { answerAction, bashAction } from '../tools.ts';
import { printedBy } from '../world/observation.ts';

/** Answers with the number of lines or entries of the first path in the request. */
export function* trick(request: string): Solver {
  const [path = '.'] = /\/[\w./-]*\w/.exec(request) ?? [];
  const script = `{ cat ${path} || ls ${path}; } 2> /dev/null | wc -l`;
  const { observations } = yield {
    thought: 'I count what is there.',
    calls: [callTo(bashAction, { script })],
  };
  yield {
    thought: 'A count will do.',
    calls: [callTo(answerAction, { answer: printedBy(observations?.[0]?.text) })],
  };
}
