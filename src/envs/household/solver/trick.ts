import type { Solver } from '../../../core/environment.ts';
import type { Turn } from '../../../core/world.ts';
import { closest } from '../../kit/closest.ts';
import { sightOf } from '../solver.ts';
import { commandCall } from '../tools/names.ts';

/** Takes the untried action that sounds most like the goal, and otherwise goes somewhere new. */
export function* trick(goal: string, opening: Turn): Solver {
  const tried = new Set<string>();
  for (let turn = opening; ;) {
    const untried = sightOf(turn).commands.filter((command) => !tried.has(command));
    const [walks, deeds] = [/^go to /, /^(?:take|put|move|open|use|clean|heat|cool) /].map((form) =>
      untried.filter((command) => form.test(command)),
    ) as [string[], string[]];
    const isHolding = [...tried].some((command) => command.startsWith('take '));
    const command = closest(goal, deeds) ?? (isHolding ? closest(goal, walks) : undefined) ?? walks[0];
    if (!command) return;
    if (command.startsWith('take '))
      for (const walk of tried) if (walk.startsWith('go to ')) tried.delete(walk);
    tried.add(command);
    turn = yield { thought: 'This sounds like it.', calls: [commandCall(command)] };
  }
}
