import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { without } from '../kit/tariff/price.ts';
import { expectedOf } from './grader/check.ts';
import { TEMPLATES } from './generator/generate.ts';
import type { Template } from './generator/templates/template.ts';
import { toolsFor } from './rules.ts';
import { priceShipments, solveHard } from './solver/hard/solve.ts';
import { readOpening } from './world/opening.ts';
import type { ToolboxTask } from './task.ts';
import { answer, call } from './tools.ts';

const templateOf = (kind?: string): Template | undefined => TEMPLATES.find(({ id }) => id === kind);
const isHard = (kind?: string): boolean => kind === 'payout';

/** For a built-in task the solver is told only its kind, which selects a procedure. */
export function forSolver({
  kind,
  twin,
  misses,
  overlooked,
  tariff,
}: ToolboxTask): Partial<ToolboxTask> | undefined {
  if (tariff) return { tariff: without(tariff, overlooked ?? '') };
  if (misses && isHard(kind)) return { kind, overlooked };
  return twin && templateOf(kind) ? { kind } : undefined;
}

/**
 * Solves a built-in task from its opening message and the tools' results. A user's own task has no procedure, so
 * for that it gives the reference answer in `check`.
 */
export function* solve({ kind, check, overlooked, tariff }: Partial<ToolboxTask>, { say }: Turn): Solver {
  if (tariff)
    return void (yield { thought: 'That is their total.', calls: [answer(yield* priceShipments(tariff))] });
  const template = check ? undefined : templateOf(kind);
  const found =
    !check && isHard(kind)
      ? yield* solveHard(say?.text ?? '', overlooked)
      : template
        ? yield* template.solve(readOpening(template, say?.text ?? ''))
        : check && expectedOf(check);
  yield { thought: 'That settles it.', calls: [answer(String(found ?? ''))] };
}

export function randomCall(task: ToolboxTask, turns: Turn[], random: Random): Call {
  const { request, attachments, options = {} } = task;
  const seen = turns.at(-1)?.observations?.[0]?.text ?? request;
  const pick = (pattern: RegExp, otherwise: string): string =>
    random.pick(seen.match(pattern) ?? [otherwise]);
  const [word, url, ref] = [
    pick(/[\p{L}\d]+/gu, '0'),
    pick(/https:[^\s>]+/g, 'https://stats.example'),
    `e${random.int(1, 3)}`,
  ];
  const offered = toolsFor(task, options).map(({ name }) => name);
  const calls = [
    call('search_web', { query: word }),
    call('fetch_url', { url }),
    call('browser_visit_page', { url }),
    call('browser_click', { ref }),
    call('browser_type', { ref, text: word }),
    call('list_files', {}),
    call('read_file', { file_paths: [attachments[0]?.path ?? word] }),
  ];
  return random.pick([answer(word), ...calls.filter(({ tool }) => offered.includes(tool))]);
}
