import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { expectedOf } from './check.ts';
import { TEMPLATES } from './generate.ts';
import { readOpening } from './opening.ts';
import type { ToolboxTask } from './task.ts';
import { answer, call } from './tools/declarations.ts';

/** A built-in task is solved from its opening message and the tools' results. A user's own is given its reference. */
export function* solve({ kind, twin, check }: ToolboxTask, { say }: Turn): Solver {
  const template = twin && TEMPLATES.find(({ id }) => id === kind);
  const found = template ? yield* template.solve(readOpening(template, say?.text ?? '')) : expectedOf(check);
  yield { thought: 'That settles it.', calls: [answer(String(found ?? ''))] };
}

export function randomCall({ request, attachments }: ToolboxTask, turns: Turn[], random: Random): Call {
  const seen = turns.at(-1)?.observations?.[0]?.text ?? request;
  const pick = (pattern: RegExp, otherwise: string): string =>
    random.pick(seen.match(pattern) ?? [otherwise]);
  const [word, url, ref] = [
    pick(/[\p{L}\d]+/gu, '0'),
    pick(/https:[^\s>]+/g, 'https://stats.example'),
    `e${random.int(1, 3)}`,
  ];
  return random.pick([
    answer(word),
    call('search_web', { query: word }),
    call('fetch_url', { url }),
    call('browser_visit_page', { url }),
    call('browser_click', { ref }),
    call('browser_type', { ref, text: word }),
    call('list_files', {}),
    call('read_file', { file_paths: [attachments[0]?.path ?? word] }),
  ]);
}
