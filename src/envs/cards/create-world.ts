import type { World, WorldContext } from '../../core/world.ts';
import type { CardsTask } from './task.ts';
import { CardsWorld } from './world.ts';

export async function createWorld(task: CardsTask, { seed }: WorldContext): Promise<World> {
  return new CardsWorld(task, seed);
}
