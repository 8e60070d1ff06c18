import type { Solver } from '../../../core/environment.ts';
import type { ToolboxTask } from '../task.ts';
import { answer, call } from '../tools.ts';

/** Reads the first attachment, or else searches for the request, and answers with the last number that it is shown. */
export function* trick({ request, attachments: [file], web }: ToolboxTask): Solver {
  if (!file && typeof web !== 'object') return;
  const look = file ? call('read_file', { file_paths: [file.path] }) : call('search_web', { query: request });
  const { observations } = yield { thought: 'I take one look.', calls: [look] };
  const number = observations?.[0]?.text.match(/\d+(?:\.\d+)?/g)?.at(-1) ?? '';
  yield { thought: 'That may be the total.', calls: [answer(number)] };
}
