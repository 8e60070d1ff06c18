import type { World } from '../../core/world.ts';
import type { HouseholdTask } from './task.ts';
import { HouseholdWorld } from './world.ts';

export async function createWorld(task: HouseholdTask): Promise<World> {
  return new HouseholdWorld(task);
}
