import type { Solver } from '../../../core/environment.ts';
import type { Random } from '../../../core/random.ts';
import type { Call } from '../../../core/tool.ts';
import type { Turn } from '../../../core/world.ts';
import { Browser, pageOf } from './solver/browser.ts';
import { solveOffice } from './solver/office.ts';
import { RECIPES } from './generator/generate.ts';
import { readNodes } from './world/observation.ts';
import type { LiveTask } from './task.ts';
import { callOf } from './tools.ts';

const CHANCE_OF_STOPPING = 0.15;

/**
 * The solver is told the task's kind, which selects a procedure, and the values that the goal names.
 * For a hard task it is also told the mechanisms.
 */
export const forSolver = ({ mode, kind, given, mechanisms }: LiveTask): Partial<LiveTask> => ({
  mode,
  kind,
  given,
  ...(mechanisms && { mechanisms }),
});

export function* solve(
  { kind, given, mechanisms = [] }: Pick<LiveTask, 'kind' | 'given' | 'mechanisms'>,
  opening: Turn,
): Solver {
  const recipe = RECIPES.find((candidate) => candidate.kind === kind);
  const browser = new Browser(opening);
  if (given?.boss && (kind === 'dispatch' || kind === 'meals'))
    yield* solveOffice(browser, { desk: kind, boss: given.boss, overlooked: given.overlooked }, mechanisms);
  else if (recipe && given) yield* recipe.solve(browser, given);
  else return;
  yield* browser.answer('done', 'The task is done.');
}

export function randomCall(turns: Turn[], random: Random): Call {
  const nodes = readNodes(pageOf(turns.at(-1) ?? {}));
  const controls = nodes.filter(({ id }) => id !== undefined);
  const words = (): string => random.pick(random.pick(nodes).name.split(' | '));
  if (controls.length === 0) return callOf({ tool: 'go_back' });
  if (random.chance(CHANCE_OF_STOPPING)) return callOf({ tool: 'stop', answer: words() });
  const { id = 0, role, states } = random.pick(controls);
  if (role === 'combobox')
    return callOf({
      tool: 'select',
      id,
      option: random.pick(states.split('options: ')[1]?.split(' | ') ?? ['']),
    });
  return callOf(
    ['textbox', 'searchbox'].includes(role) ? { tool: 'type', id, text: words() } : { tool: 'click', id },
  );
}
