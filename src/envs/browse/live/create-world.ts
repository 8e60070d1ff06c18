import type { World } from '../../../core/world.ts';
import type { LiveTask } from './task.ts';
import { LiveWorld } from './world.ts';

/** The world runs on the page, because a live site needs a frame. */
export async function createWorld(task: LiveTask): Promise<World> {
  const { openSite } = await import('./world/site.ts');
  return new LiveWorld(task, openSite());
}
