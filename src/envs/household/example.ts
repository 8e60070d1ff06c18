import type { Example } from '../../core/environment.ts';
import { Random } from '../../core/random.ts';
import { commandCall, withoutArrival } from './dialogue.ts';
import { generateGame, type Size } from './generate.ts';
import type { Kind } from './kinds.ts';
import { Room } from './room.ts';
import { Searcher } from './searcher.ts';

/** Small enough to be short, with a door to open. */
const SIZE: Size = { receptacles: 3, clutter: 4, doors: 'all' };

/** A fixed room of the given kind, really played, so that the example cannot disagree with the engine. */
export function exampleOf(kind: Kind): Example {
  const room = new Room(generateGame(kind, SIZE, new Random('example', kind)));
  const task = room.intro().join('\n');
  const plan = new Searcher({ text: task, commands: room.admissible() }).solve();
  const steps: Example['steps'] = [];
  for (let next = plan.next(); !next.done;) {
    const { thought, command } = next.value;
    const observation = withoutArrival(room.run(command));
    steps.push({ thought, call: commandCall(command), observation });
    next = plan.next({ text: observation, commands: room.admissible() });
  }
  return { task, steps };
}
