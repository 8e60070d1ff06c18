import { helperOf } from '../kit/helper.ts';
import type { World, WorldContext } from '../../core/world.ts';
import { lightHost } from './world/light-host.ts';
import { offlineHost } from './world/offline-host.ts';
import { paperHost } from './world/paper-host.ts';
import type { PuzzleTask } from './task.ts';
import { PuzzleWorld } from './world.ts';

export async function createWorld(task: PuzzleTask, context: WorldContext): Promise<World> {
  if (task.offline) return new PuzzleWorld(task, offlineHost({ ...task, offline: task.offline }));
  const host = context.options.host === 'paper' ? paperHost : lightHost;
  return new PuzzleWorld(task, host(task, helperOf(context, 'host')));
}
