import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { RELEASES } from './release.ts';
import { commandCall } from './tools/names.ts';
import { ACTIONS_LABEL } from './world/observation.ts';
import type { Game } from './world/game.ts';
import type { HouseholdScene } from './scene.ts';
import { Searcher, type Sight } from './solver/searcher.ts';
import type { HouseholdTask } from './task.ts';

export function sightOf({ say, observations }: Turn): Sight {
  const { text: shown = '', transient = '' } = say ?? observations?.[0] ?? {};
  const [text = '', commands = ''] = (shown + transient).split(ACTIONS_LABEL);
  return { text, commands: commands.split('\n') };
}

function whereThingsAre({ receptacles, items }: Game): [string, string[]][] {
  return receptacles.map(({ name }) => [
    name,
    items.filter((item) => item.receptacles.includes(name)).map((item) => item.name),
  ]);
}

/**
 * The solver is told nothing about a built-in room, and searches it. An official room is too large to search within
 * the step limit, so there it is told where everything is.
 */
export function forSolver({ release }: HouseholdTask): Partial<HouseholdTask> | undefined {
  return RELEASES[release].generated ? {} : undefined;
}

export function* solve({ game }: Partial<HouseholdTask>, opening: Turn): Solver {
  const known = game ? whereThingsAre(game) : [];
  const plan = new Searcher(sightOf(opening), known).solve();
  for (let next = plan.next(); !next.done;) {
    const { thought, command } = next.value;
    next = plan.next(sightOf(yield { thought, calls: [commandCall(command)] }));
  }
}

export function randomCall(turns: Turn[], random: Random): Call {
  const { commands } = turns.findLast(({ scene }) => scene)?.scene as HouseholdScene;
  return commandCall(random.pick(commands));
}
