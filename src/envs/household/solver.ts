import type { Solver } from '../../core/environment.ts';
import type { Random } from '../../core/random.ts';
import type { Call } from '../../core/tool.ts';
import type { Turn } from '../../core/world.ts';
import { ACTIONS_LABEL, commandCall } from './dialogue.ts';
import type { Game } from './game.ts';
import type { HouseholdScene } from './scene.ts';
import { Searcher, type Sight } from './searcher.ts';
import type { HouseholdTask } from './task.ts';

function sightOf({ say, observations }: Turn): Sight {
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

/** It searches a built-in room. An official room is too large to search within its limit, so there it is told. */
export function* solve({ release, game }: HouseholdTask, opening: Turn): Solver {
  const known = release !== 'built-in' && game ? whereThingsAre(game) : [];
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
