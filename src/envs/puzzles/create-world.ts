import { helperOf } from '../../common/helper.ts';
import type { World, WorldContext } from '../../core/world.ts';
import { lightHost } from './light-host.ts';
import { offlineHost } from './offline-host.ts';
import { paperHost } from './paper-host.ts';
import type { PuzzleTask } from './task.ts';
import { PuzzleWorld } from './world.ts';

export async function createWorld(task: PuzzleTask, context: WorldContext): Promise<World> {
  if (task.offline) return new PuzzleWorld(task, offlineHost(task.offline));
  const host = context.options.host === 'paper' ? paperHost : lightHost;
  return new PuzzleWorld(task, host(task, helperOf(context, 'host')));
}
