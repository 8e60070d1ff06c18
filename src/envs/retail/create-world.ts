import type { World, WorldContext } from '../../core/world.ts';
import type { RetailTask } from './task.ts';
import { RetailWorld } from './world.ts';

export async function createWorld(task: RetailTask, context: WorldContext): Promise<World> {
  return new RetailWorld(task, context);
}
