import type { World, WorldContext } from '../../core/world.ts';
import { loadAtlas } from './load-atlas.ts';
import { remoteGraph } from './remote-graph.ts';
import type { KgTask } from './task.ts';
import { KgWorld } from './world.ts';

export async function createWorld(task: KgTask, { service }: WorldContext): Promise<World> {
  return new KgWorld(task, task.release === 'built-in' ? await loadAtlas() : remoteGraph(service));
}
