import type { World, WorldContext } from '../../core/world.ts';
import type { DeskTask } from './task.ts';
import { DeskWorld } from './world.ts';

export async function createWorld(task: DeskTask, context: WorldContext): Promise<World> {
  return new DeskWorld(task, context);
}
