import type { Solver } from '../../../core/environment.ts';
import type { Turn } from '../../../core/world.ts';
import { closest } from '../../kit/closest.ts';
import { sightOf } from '../solver.ts';
import { commandCall } from '../tools/names.ts';

/** Goes from place to place, takes the first thing that the goal names, and puts it where the goal says. */
export function* trick(goal: string, opening: Turn): Solver {
  const tried = new Set<string>();
  let isHolding = false;
  for (let turn = opening; ;) {
    const untried = sightOf(turn).commands.filter((command) => !tried.has(command));
    const named = (form: RegExp): string | undefined =>
      closest(goal, untried, (command) => form.exec(command)?.[1] ?? '');
    const command: string | undefined = isHolding
      ? (named(/^(?:put|move) .* (\w+) \d+$/) ?? named(/^(?:open|go to) (\w+)/))
      : (named(/^take (\w+)/) ?? untried.find((walk) => walk.startsWith('go to ')));
    if (!command) return;
    if (command.startsWith('take ')) tried.clear();
    isHolding ||= command.startsWith('take ');
    tried.add(command);
    turn = yield { thought: 'This sounds like it.', calls: [commandCall(command)] };
  }
}
