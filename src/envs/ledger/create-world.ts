import type { World, WorldContext } from '../../core/world.ts';
import type { LedgerTask } from './task.ts';
import { LedgerWorld } from './world.ts';

export async function createWorld(task: LedgerTask, { options }: WorldContext): Promise<World> {
  return new LedgerWorld(task, options.writes === 'guarded');
}
