import type { World, WorldContext } from '../../core/world.ts';
import { loadAtlas } from './world/load-atlas.ts';
import { remoteGraph } from './world/remote-graph.ts';
import { HardWorld } from './world/hard-world.ts';
import { RELEASES } from './release.ts';
import type { KgTask } from './task.ts';
import { KgWorld } from './world.ts';

export async function createWorld(task: KgTask, { service }: WorldContext): Promise<World> {
  if (task.graph) return new HardWorld(task, task.graph);
  return new KgWorld(task, RELEASES[task.release].generated ? await loadAtlas() : remoteGraph(service));
}
